"""Runs an ordinary blocking MicroPython program on the virtual clock.

The program has a thread of its own, but only one thread runs at a time: each wait hands control
back to the simulator. So the same inputs always give the same frames.
"""

import json
import sys
import traceback
from functools import wraps
from pathlib import Path
from typing import Any

from host_sim.cpython.tracebacks import describe
from host_sim.portable.hardware.arguments import checked_int
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.runner import Runner
from host_sim.programs.coroutine import Coroutine
from host_sim.programs.habits import SAMPLES, Habits
from host_sim.programs.program_files import ProgramFileSystem
from host_sim.programs.user_code import UserImporter

# A program that never waits must let time pass all the same. These are rough estimates for an
# ESP32, and count only once they add up to _BUSY_US with no time passing.
_STEP_US = 20
_SHOW_US = 500
_BUSY_US = 4000
_LONGEST_TAP_MS = 1000
_TO_CLEAN_UP_MS = 1000
_FOR_EVER_MS = 10**12


class Program(Runner):
    """`config` is a complete configuration, which the program finds as its deck.json."""

    plays_itself = False
    _thread: Coroutine

    def __init__(self, path: Path, root: Path, seed: int, config: dict[str, Any]) -> None:
        super().__init__(Board(config))
        self.path = path
        self.files = {path}  # the user's, as far as they have been imported
        self._flash = ProgramFileSystem(root, json.dumps(config).encode())
        self._seed = seed
        self.board.clock.sleep_ms = self._sleep_ms  # type: ignore[method-assign]
        self.board.on_reset = self._reset_from_within
        self._boot()
        self._pass()  # or an input at 0 ms would count as held since power-on

    @property
    def state(self) -> str:
        return "stopped" if self.error else "ended" if self._thread.ended else "running"

    @property
    def two_at_play(self) -> bool:
        return bool(self.board.wiring["stick2"])

    @property
    def shortest_input_ms(self) -> int:
        """A terminal's key has no length, so it is held until a slow loop has seen it."""
        needed = min(SAMPLES * self._habits.poll_ms, _LONGEST_TAP_MS)
        return max(needed, super().shortest_input_ms)

    def advice(self) -> str:
        """Why a program that raises nothing may seem to do nothing, or ""."""
        if self.error:
            return ""
        drawn = self._deck is not None and any(self._deck._frame)
        return self._habits.advice(self.now, drawn, self._thread.ended)

    def hint(self) -> str:
        if self.error:
            return f"{self._fault()} Save the file to try again."
        if advice := self.advice():
            return advice
        if self._thread.ended:
            return f"{self.path.name} has ended. R or a save starts it again."
        return self._printed or f"{self.path.name}: arrows are the stick, Space is A."

    def send(self, verb: str, *arguments: Any) -> None:
        if verb not in ("pause", "type"):  # which only the game understands
            self._habits.touched = True
            super().send(verb, *arguments)

    def interrupt(self) -> None:
        """Ends the program as Ctrl-C does on a board, so that its `finally` blocks run."""
        if self._thread.waiting:
            self._interrupted = True
            self.board.asleep = False
            self._next_pass = self.now
            self.schedule([])
            self.run(_TO_CLEAN_UP_MS)

    def _boot(self) -> None:
        """As after a power cut: the old thread is never continued, so it cleans nothing up."""
        self.board.reset_chip()
        self.error = None
        self._interrupted = self._resetting = False
        self._printed = ""
        self._habits = Habits(self.now)
        self._deck: Any = None
        self._busy_us = 0
        self._busy_since = self._next_pass = self.now
        self._thread = Coroutine(self._main)

    def _pass(self) -> None:
        self._thread.resume()
        if self._resetting:
            self._boot()
            self._next_pass += 1  # or a program that resets at once would stop the clock
        elif self._thread.ended:
            self.board.tone = 0
            self._next_pass = self.now + _FOR_EVER_MS

    def _fault(self) -> str:
        assert self.error
        places = [
            (frame.filename, frame.lineno)
            for frame in traceback.extract_tb(self.error.__traceback__)
            if self._is_users(frame.filename)
        ]
        cause = str(self.error)
        if isinstance(self.error, SyntaxError):
            places.append((self.error.filename or "", self.error.lineno))
            cause = self.error.msg
        file, line = places[-1] if places else (str(self.path), None)
        where = Path(file).name + (f", line {line}" if line else "")
        return f"{where}: {type(self.error).__name__}: {cause.rstrip('.')}."

    def _is_users(self, file: str) -> bool:
        return Path(file) in self.files

    # The rest runs in the program's thread.

    def _main(self) -> None:
        modules = fake_modules(self.board, self._seed, self._flash)
        importer = UserImporter(
            modules, self._flash.open, self.path.parent, self.files, self._step, self._print
        )
        try:
            self._watch(importer.load("deck").Deck)
            importer.run(self.path, "__main__")
        except (SystemExit, KeyboardInterrupt):
            pass
        except BaseException as error:
            self.error = error
            print(describe(error, self._is_users), file=sys.stderr)

    def _watch(self, deck_class: Any) -> None:
        init, poll, show = deck_class.__init__, deck_class.poll, deck_class.show

        def noted_init(deck: object, config: object = None) -> None:
            init(deck, config)
            self._deck = deck

        @wraps(poll)  # so that a wrong call is reported under the method's own name
        def noted_poll(deck: object, ms: int) -> None:
            self._habits.note_poll(self.now)
            poll(deck, ms)

        @wraps(show)
        def timed_show(deck: object) -> None:
            self._habits.shown = True
            self._busy_us += _SHOW_US
            show(deck)

        deck_class.__init__ = wraps(init)(noted_init)
        deck_class.poll, deck_class.show = noted_poll, timed_show

    def _step(self) -> bool:
        self._busy_us += _STEP_US
        if self._busy_us >= _BUSY_US:
            self._wait(self._busy_us // 1000)
        return True

    def _sleep_ms(self, ms: int) -> None:
        self._wait(max(0, checked_int(ms)))

    def _wait(self, ms: int) -> None:
        self._next_pass = self.now + ms
        self._thread.suspend()
        if self.now != self._busy_since:
            self._busy_us, self._busy_since = 0, self.now
        if self._interrupted:
            self._interrupted = False
            raise KeyboardInterrupt

    def _reset_from_within(self) -> None:
        self._resetting = True
        self._thread.suspend()

    def _print(self, *values: object, **options: Any) -> None:
        print(*values, **options)
        self._printed = " ".join(" ".join(map(str, values)).split())
