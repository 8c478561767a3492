"""Gives the first two releases as much of today's App as watching a recording needs.

Later releases have it themselves, and need no adapter.
"""

from collections.abc import Callable
from typing import Any, NamedTuple


class _Screen(NamedTuple):
    ends_match: bool
    takes_letters: bool
    asks_for_a: bool = False  # only the keyboard asks, and it does not steer


class _Adapter:
    _app: Any

    def __getattr__(self, name: str) -> Any:
        return getattr(self._app, name)

    @property
    def scene_row(self) -> _Screen:
        name = self._app.scene_name
        return _Screen(ends_match=name in ("gameover", "win"), takes_letters=name == "initials")


class _App100(_Adapter):
    """One object, the session, held both the settings and the game."""

    def __init__(self, load: Callable[[str], Any], deck: Any) -> None:
        # leave() frees the snakes to save memory, but the summary needs their length.
        load("snake.rules.game").Game.leave = lambda _game: None
        with load("on_demand").Tidy():
            self._app = load("snake.app").App(deck)
        self.store = self._app.session

    @property
    def match(self) -> Any:
        return self._app.session if self._app.session.game else None

    def pause(self) -> None:
        """This release had no such input."""

    def type_letter(self, letter: str) -> None:
        """This release had no such input."""


class _App110(_Adapter):
    def __init__(self, load: Callable[[str], Any], deck: Any) -> None:
        self._app = load("snake").boot(deck)


ADAPTERS = {"1.0.0": _App100, "1.1.0": _App110}
