"""Loads and calls the bots of one game. This runs in a worker."""

import io
import os
import random
import reprlib
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from tools.bots.faults import Forfeit, Source
from tools.bots.state import HEADINGS, State
from tools.bots.watchdog import Watchdog

NO_MOVE = "it has no function called move. Add `def move(state):`"
_CHOICES = '"up", "down", "left" or "right"'


class _NoInput(io.TextIOBase):
    def _refuse(self, *_: object) -> NoReturn:
        raise OSError("a bot cannot read input")

    read = readline = _refuse


class Bots:
    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog
        self._folder = Path.cwd()
        self._import_path = list(sys.path)
        self._own_modules = set(sys.modules)
        self._sources: dict[int, Source] = {}
        self._functions: dict[int, Any] = {}
        self._random_states: dict[int, Any] = {}
        self._random_seat = 0  # whose state `random` has now

    def load(self, names: dict[int, str], seed: int) -> None:
        """Starts a game, with each file in its seat. Nothing is left of the last game's bots."""
        self._forget_helpers()
        os.chdir(self._folder)
        sys.path[:] = self._import_path
        sys.stdin = _NoInput()
        sys.stdout = sys.stderr
        self._sources = {seat: Source(name, seat) for seat, name in names.items()}
        for seat, source in self._sources.items():
            self._forget_helpers()
            # After Python's own, or a bot called random.py would hide that module.
            sys.path.insert(len(self._import_path), str(source.path.parent))
            random.seed(f"{seed} {seat}")
            self._functions[seat] = self._run_file(source)
            self._random_states[seat] = random.getstate()
            self._random_seat = seat

    def choose(self, seat: int, state: State, moves: int = 0, score: int = 0) -> int:
        """The heading that a bot wants. `moves` and `score` are noted in case it never answers."""
        self._watchdog.moving(seat, moves, score)
        if seat != self._random_seat:
            self._random_states[self._random_seat] = random.getstate()
            random.setstate(self._random_states[seat])
            self._random_seat = seat
        try:
            answer = self._functions[seat](state)
            if isinstance(answer, str) and answer in HEADINGS:
                return HEADINGS.index(answer)
            error = f"move() returned {reprlib.repr(answer)}. It must return {_CHOICES}"
        except BaseException as raised:
            raise Forfeit(self._sources[seat].raised(raised, self._line_of_move(seat))) from None
        raise Forfeit(self._sources[seat].fault(error, line=self._line_of_move(seat)))

    def _run_file(self, source: Source) -> Any:
        self._watchdog.loading(source.seat)
        module = ModuleType(f"bot_in_seat_{source.seat}")
        module.__file__ = str(source.path)
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            code = compile(source.path.read_bytes(), module.__file__, "exec")
            exec(code, vars(module))
        except BaseException as error:
            raise Forfeit(source.raised(error, None)) from None
        if not callable(vars(module).get("move")):
            raise Forfeit(source.fault(NO_MOVE))
        return module.move

    def _line_of_move(self, seat: int) -> int | None:
        code = getattr(self._functions[seat], "__code__", None)
        in_file = code and code.co_filename == str(self._sources[seat].path)
        return code.co_firstlineno if code and in_file else None

    def _forget_helpers(self) -> None:
        """Modules beside a bot may keep state too, and two bots may each have a helpers.py."""
        for name in sys.modules.keys() - self._own_modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            is_helper = any(source.owns(file) for source in self._sources.values())
            if is_helper and not name.startswith("bot_in_seat_"):
                del sys.modules[name]
