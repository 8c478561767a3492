"""The visitor's game, on a board of its own. The code pane's Worker calls this, on MicroPython."""

import gc
import io
import json
import sys

from host_sim.portable import limits
from host_sim.portable.controls import Controls
from host_sim.portable.frames import as_text
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.runner import Runner
from host_sim.web.decks_limits import Heap, refuse_input, refuse_modules_that_a_deck_lacks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PAGE_FRAME_MS = 16
_MOST_SLEEPS = 300  # within one frame


class _OwnLoop(BaseException):
    """Stops a program that has a loop of its own. It would never hand control back to the page."""


class _HeldUp(BaseException):
    """Stops a loop that sleeps and never ends its frame. No input could reach it."""


def _next_statement(source: str, after: int) -> int:
    """The number of the next line that is neither blank nor a comment."""
    for number, text in enumerate(source.split("\n"), 1):
        if number > after and text.strip()[:1] not in ("", "#"):
            return number
    return after


class OwnGame(Runner):
    """The Worker has put the game at `path`, and its save in place."""

    def __init__(self, config_json: str, seed: int, path: str, only_compile: bool) -> None:
        config = json.loads(config_json)
        super().__init__(Board(config))
        self.controls = Controls(self)
        load = NativeRuntime().boot(fake_modules(self.board, seed))
        self._users_line = load("deck.tracebacks").users_line
        self._deck = load("deck").Deck(config)
        self._game = load("deck.loader").Game(self._deck, path)
        # This port's frozen modules, such as functools, are not on an ESP32.
        self._game.libraries.remove(".frozen")
        self._only_compile = only_compile
        self._sound = True
        self._page_ms = self.now  # the board's clock is ahead of this after a sleep
        self._sleeps: list[tuple[int, dict[str, Any]]] = []  # each one's end, and what it shows
        self._advice = ""
        self._heap = Heap()
        self.board.clock.on_sleep = self._note_sleep
        for module in ("deck.game_text", "deck.sprites", "deck.game_save"):
            load(module)  # now, so that they do not count as the game's heap
        refuse_modules_that_a_deck_lacks()
        refuse_input()
        gc.collect()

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
        """Lets time pass. Returns JSON: what the page shows, and the `ending` if it is over.

        A sleep cannot block here. It puts the board ahead, and the page then catches up.
        """
        self._sound = sound
        if len(self._sleeps) <= 1 and not self.error:  # more pictures would count as the game's
            self._weigh()
        self._page_ms += ms
        self.controls.run(self._page_ms - self.now)
        while self._sleeps and self._sleeps[0][0] <= self._page_ms:
            self._sleeps.pop(0)
        shown = self._sleeps[0][1] if self._sleeps else self._shown()
        ending = self._ending(self.error) if self.error and not self._sleeps else None
        notes = {"heap": self._heap.describe(), "advice": self._advice}
        gc.collect()
        return json.dumps({"shown": shown, "notes": notes, "ending": ending})

    def _shown(self) -> "dict[str, Any]":
        board = self.board
        return {
            "picture": as_text(board.frame()),
            "asleep": board.asleep,
            "tone": board.tone,
            "tilts": board.tilts,
            "pressed": [name for name in "ab" if board.is_down(name)],
        }

    def _weigh(self) -> None:
        try:
            self._heap.weigh()
        except MemoryError as error:
            self.error = error

    def _note_sleep(self, _ms: int) -> None:
        if not self._game.frames:
            self._refuse_own_loop()
        if len(self._sleeps) >= _MOST_SLEEPS:
            self._sleeps.clear()
            raise _HeldUp
        # Short sleeps share a picture, since the page could not show each.
        if not self._sleeps or self.now - self._sleeps[-1][0] >= _PAGE_FRAME_MS:
            self._sleeps.append((self.now, self._shown()))

    def _pass(self) -> None:
        try:
            if not self._game.frames:
                self._start()
            self._deck.speaker.muted = not self._sound  # the page's button works during a game too
            began = self.now
            rest_ms = self._game.tick()
            self._next_pass = self.now + rest_ms
            self._advise(self.now - began, self._heap.growth())
        except BaseException as error:
            self.error = error

    def _advise(self, pass_ms: int, pass_bytes: int) -> None:
        if pass_bytes > limits.GAME_HEAP:  # it may be many small things, which a deck would collect
            self._advice = f"One frame asked for {pass_bytes // 1024} KB, so a deck may run out."
        elif limits.misses_presses(pass_ms) and not self.board.asleep:
            self._advice = limits.advice_on_slow_update(pass_ms)

    def _source(self) -> str:
        with open(self._game.path) as file:
            return file.read()

    def _compile(self) -> None:
        try:
            compile(self._source(), self._game.path, "exec")
        except SyntaxError as error:
            if "micropython decorator" not in str(error):  # a deck has native code and viper
                raise

    def _start(self) -> None:
        if self._only_compile:
            self._compile()
            sys.exit()
        has_frames = self._game.start()
        self._heap.growth()  # what compiling took is not the first frame's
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
        message = f"{type(error).__name__}: {error}"
        if isinstance(error, _HeldUp):
            message = "this loop holds up the game. Use yield, not sleep: each yield ends a frame."
        elif message.startswith("IndentationError: unindent"):
            line = _next_statement(self._source(), line)  # MicroPython names the one before
        elif message == "RuntimeError: maximum recursion depth exceeded":
            message += f": {limits.TOO_DEEP}."
        return {"line": line, "message": message}
