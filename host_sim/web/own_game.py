"""The visitor's game, on a board of its own. The code pane's Worker calls this, on MicroPython."""

import io
import json
import sys

from host_sim.portable.controls import Controls
from host_sim.portable.frames import as_text
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.runner import Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PASS_MS = 4


class OwnGame(Runner):
    def __init__(self, config_json: str, seed: int, name: str, source: str) -> None:
        config = json.loads(config_json)
        super().__init__(Board(config))
        self.controls = Controls(self)
        self._file = name + ".py"
        self._source = source
        self._names: dict[str, Any] = {"__name__": name, "__file__": self._file}
        self._runner: Any = None
        self._last_pass = 0
        self._load = NativeRuntime().boot(fake_modules(self.board, seed))
        package = self._load("deck")
        self._deck = package.Deck(config)
        self._deck.game_name = name
        package.Deck = _no_second_deck

    @property
    def two_at_play(self) -> bool:
        return bool(self.board.wiring["stick2"])

    @property
    def in_own_game(self) -> bool:
        return True

    def send(self, verb: str, *arguments: "Any") -> None:
        if verb != "pause":  # the page pauses a game by giving it no time
            super().send(verb, *arguments)

    def play(self, ms: int) -> str:
        """Lets time pass. Returns JSON: what the handheld shows, and the `ending` if it is over."""
        self.controls.run(ms)
        board = self.board
        shown = {
            "picture": as_text(board.frame()),
            "tone": board.tone,
            "tilts": board.tilts,
            "pressed": [name for name in "ab" if board.is_down(name)],
        }
        return json.dumps({"shown": shown, "ending": self.error and self._ending(self.error)})

    def _pass(self) -> None:
        ms, self._last_pass = self.now - self._last_pass, self.now
        try:
            if not self._runner:
                exec(compile(self._source, self._file, "exec"), self._names)
                self._runner = self._load("deck.runner").Runner(self._deck, self._names)
            self._deck.poll(ms)
            self._runner.step(ms)
            self._deck.show()
        except BaseException as error:
            self.error = error
        self._next_pass = self._last_pass + _PASS_MS

    def _ending(self, error: BaseException) -> "dict[str, Any]":
        """MicroPython's message, and the game's innermost line or 0. Neither for a plain exit."""
        if isinstance(error, SystemExit) and not any(error.args):
            return {}
        trace = io.StringIO()
        sys.print_exception(error, trace)  # type: ignore[attr-defined]
        _, found, rest = trace.getvalue().rpartition(f'File "{self._file}", line ')
        line = int(rest.split()[0].strip(",")) if found else 0
        return {"line": line, "message": f"{type(error).__name__}: {error}"}


def _no_second_deck(*_: object) -> None:
    raise ValueError("a game opens no Deck: move the body of its loop into update(deck)")
