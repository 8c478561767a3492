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


class _OwnLoop(BaseException):
    """Stops a program that has a loop of its own. It would never hand control back to the page."""


class OwnGame(Runner):
    """The Worker has put the game at `path`, and its save in place."""

    def __init__(self, config_json: str, seed: int, path: str) -> None:
        config = json.loads(config_json)
        super().__init__(Board(config))
        self.controls = Controls(self)
        load = NativeRuntime().boot(fake_modules(self.board, seed))
        self._users_line = load("deck.tracebacks").users_line
        self._deck = load("deck").Deck(config)
        self._game = load("deck.loader").Game(self._deck, path)
        # This port's frozen modules, such as functools, are not on an ESP32.
        self._game.libraries.remove(".frozen")
        self._sound = True

    @property
    def two_at_play(self) -> bool:
        return bool(self.board.wiring["stick2"])

    @property
    def in_own_game(self) -> bool:
        return True

    def send(self, verb: str, *arguments: "Any") -> None:
        if verb != "pause":  # the page pauses a game by giving it no time
            super().send(verb, *arguments)

    def play(self, ms: int, sound: bool) -> str:
        """Lets time pass. Returns JSON: what the handheld shows, and the `ending` if it is over."""
        self._sound = sound
        self.controls.run(ms)
        board = self.board
        shown = {
            "picture": as_text(board.frame()),
            "asleep": board.asleep,
            "tone": board.tone,
            "tilts": board.tilts,
            "pressed": [name for name in "ab" if board.is_down(name)],
        }
        return json.dumps({"shown": shown, "ending": self.error and self._ending(self.error)})

    def _pass(self) -> None:
        try:
            if not self._game.frames:
                self._start()
            self._deck.speaker.muted = not self._sound  # the page's button works during a game too
            rest_ms = self._game.tick()
            self._next_pass = self.now + rest_ms
        except BaseException as error:
            self.error = error

    def _start(self) -> None:
        self.board.clock.on_sleep = lambda _ms: self._refuse_own_loop()
        has_frames = self._game.start()
        self.board.clock.on_sleep = None
        self._refuse_own_loop()
        if not has_frames:
            sys.exit()

    def _refuse_own_loop(self) -> None:
        if self._deck.opened_again:
            raise _OwnLoop

    def _ending(self, error: BaseException) -> "dict[str, Any]":
        """MicroPython's message, and the game's innermost line or 0. Neither for a plain exit."""
        if isinstance(error, _OwnLoop):
            return {"ownLoop": True}
        if isinstance(error, SystemExit) and not any(error.args):
            return {}
        trace = io.StringIO()
        sys.print_exception(error, trace)  # type: ignore[attr-defined]
        _file, line = self._users_line(trace.getvalue(), self._game.path)
        return {"line": line, "message": f"{type(error).__name__}: {error}"}
