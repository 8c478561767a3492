"""Plays a recording of a past release on that release's firmware. It can only be watched."""

from collections.abc import Callable
from typing import Any, NamedTuple

from host_sim.recording.recorder import Recorder


class Playback(Recorder):
    """The other arguments are Simulator's, and its runtime holds the release's firmware."""

    def __init__(self, release: str, *arguments: Any) -> None:
        self._release = release
        super().__init__(*arguments)

    @property
    def asks_for_a(self) -> bool:
        return False  # No key acts on a recording, and its firmware may not know this question.

    def hint(self) -> str:
        return self.notice or f"A recording of release {self._release}. Keys do not steer."

    def score_line(self) -> str:
        return f"Score {self.standing.score}" if self.standing else ""

    def send(self, verb: str, *arguments: Any) -> None:
        if self._running:  # so it is from the recording
            super().send(verb, *arguments)

    def _boot(self) -> None:
        self.board.checks_duty_updates = self._release != "1.0.0"  # which predates that check
        super()._boot()

    def _seed_for_boot(self) -> int:
        return self.seed

    def _start(self, load: Callable[[str], Any]) -> None:
        adapter = _ADAPTERS.get(self._release)
        self.app = adapter(load, self.deck) if adapter else load("snake").boot(self.deck)


class _Screen(NamedTuple):
    ends_match: bool
    takes_letters: bool
    pausable: bool = False  # only the keyboard asks, and it does not steer


class _Adapter:
    """As much of today's App as watching needs. Releases after 1.1.0 have it themselves."""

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


_ADAPTERS = {"1.0.0": _App100, "1.1.0": _App110}
