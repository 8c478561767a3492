"""One of the player's own games from /games, while it has the deck."""

import io
import sys

import deck as deck_package
from deck.runner import Runner
from on_demand import Borrowed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck import Deck


class Guest:
    """Whatever the game raises ends only the game. `fault` then says where and what, or is ""."""

    def __init__(self, deck: "Deck", name: str, path: str) -> None:
        self._deck = deck
        self._path = path
        self._names: dict[str, Any] = {"__name__": name, "__file__": path}
        self._runner: Runner | None = None
        self._brightness = deck.panel.brightness
        self._deck_class = deck_package.Deck
        self.fault = ""
        deck_package.Deck = _no_second_deck  # type: ignore[assignment, misc]
        deck.close = sys.exit  # type: ignore[method-assign]  # Snake needs it open
        deck.game_name = name
        deck.panel.shapes = deck.panel.usual_shapes
        deck.canvas.fill(0)

    def step(self, ms: int) -> bool:
        """Returns whether the game goes on."""
        try:
            if self._runner:
                self._runner.step(ms)
            elif self._names:
                self._start()
        except (Exception, SystemExit) as error:
            self._stop(error)
        return self._runner is not None

    def close(self) -> None:
        """Frees the game's memory, and gives Snake the deck as it was."""
        deck = self._deck
        if self._names:
            self._names.clear()
            self._runner = None
            deck_package.Deck = self._deck_class  # type: ignore[misc]
            del deck.close
            deck.speaker.play(())
            deck.speaker.muted = False
            deck.panel.brightness = self._brightness

    def _start(self) -> None:
        """This waits for the first step, when Snake has loaded all that it needs."""
        self._deck.stall()
        with Borrowed():
            try:
                execfile(self._path, self._names)  # noqa: F821 (it is built into MicroPython)
                self._runner = Runner(self._deck, self._names)
            except (Exception, SystemExit) as error:
                self._stop(error)  # here, since leaving the block takes memory

    def _stop(self, error: BaseException) -> None:
        self.close()  # first, since the game may have filled the heap
        if isinstance(error, SystemExit) and not any(error.args):
            return
        self._deck.stall()
        trace = io.StringIO()
        sys.print_exception(error, trace)
        text = trace.getvalue().strip()
        print(text)
        _, found, rest = text.rpartition(f'{self._path}", line ')
        line = f"LINE {rest.split()[0].strip(',')}: " if found else ""
        self.fault = line + text.split("\n")[-1][:80].upper()


def _no_second_deck(*_: object) -> None:
    raise ValueError("a game in /games opens no Deck: update(deck) is given one")
