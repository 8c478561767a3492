"""Loads and calls the bots of one game, and traces a mistake to its line. This runs in a worker."""

import io
import os
import random
import re
import reprlib
import sys
import sysconfig
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from host_sim.cpython.tracebacks import describe, locate, summarize
from tools.bots.seats import HEADINGS, State
from tools.bots.watchdog import Watchdog

NO_MOVE = "it has no function called move. Add `def move(state):`"
_CHOICES = '"up", "down", "left" or "right"'
_NOT_USERS = (Path(sysconfig.get_path("stdlib")), Path(__file__).resolve().parent)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # differs from run to run
_LONGEST_ERROR = 200


@dataclass(frozen=True)
class Fault:
    seat: int
    file: str
    line: int | None
    error: str
    traceback: str = ""

    def __str__(self) -> str:
        place = f"{self.file}, line {self.line}" if self.line else self.file
        return f"{place}: {self.error}"


class Forfeit(BaseException):
    """Ends a game. It is no Exception, which the firmware would take for a fault of its own."""

    def __init__(self, fault: Fault, moves: int = 0, score: int = 0) -> None:
        self.fault = fault
        self.moves, self.score = moves, score  # of a game whose worker died


class _BotFile:
    """A bot's file, and the modules beside it. `name` is as the user gave it."""

    def __init__(self, name: str, seat: int) -> None:
        self.name = name
        self.seat = seat
        self.path = Path(name).resolve()

    def owns(self, file: str) -> bool:
        path = Path(file)
        foreign = "site-packages" in path.parts or any(top in path.parents for top in _NOT_USERS)
        return path == self.path or (path.is_relative_to(self.path.parent) and not foreign)

    def fault(self, error: str, file: str = "", line: int | None = None, trace: str = "") -> Fault:
        if file:
            file = str(Path(self.name).parent / Path(file).relative_to(self.path.parent))
        error = " ".join(_ADDRESS.sub("", error).split())[:_LONGEST_ERROR]
        return Fault(self.seat, file or self.name, line, error, trace)

    def raised(self, error: BaseException, usual_line: int | None) -> Fault:
        """`usual_line` is for an error that never reached the bot's code, as in a bad call."""
        if place := locate(error, self.owns):
            return self.fault(summarize(error), *place, describe(error, self.owns))
        return self.fault(summarize(error), line=usual_line)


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
        self._files: dict[int, _BotFile] = {}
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
        self._files = {seat: _BotFile(name, seat) for seat, name in names.items()}
        for seat, bot in self._files.items():
            self._forget_helpers()
            # After Python's own, or a bot called random.py would hide that module.
            sys.path.insert(len(self._import_path), str(bot.path.parent))
            random.seed(f"{seed} {seat}")
            self._functions[seat] = self._run_file(bot)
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
            raise Forfeit(self._files[seat].raised(raised, self._line_of_move(seat))) from None
        raise Forfeit(self._files[seat].fault(error, line=self._line_of_move(seat)))

    def _run_file(self, bot: _BotFile) -> Any:
        self._watchdog.loading(bot.seat)
        module = ModuleType(f"bot_in_seat_{bot.seat}")
        module.__file__ = str(bot.path)
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            code = compile(bot.path.read_bytes(), module.__file__, "exec")
            exec(code, vars(module))
        except BaseException as error:
            raise Forfeit(bot.raised(error, None)) from None
        if not callable(vars(module).get("move")):
            raise Forfeit(bot.fault(NO_MOVE))
        return module.move

    def _line_of_move(self, seat: int) -> int | None:
        code = getattr(self._functions[seat], "__code__", None)
        in_file = code and code.co_filename == str(self._files[seat].path)
        return code.co_firstlineno if code and in_file else None

    def _forget_helpers(self) -> None:
        """Modules beside a bot may keep state too, and two bots may each have a helpers.py."""
        for name in sys.modules.keys() - self._own_modules:
            file = getattr(sys.modules[name], "__file__", None) or ""
            is_helper = any(bot.owns(file) for bot in self._files.values())
            if is_helper and not name.startswith("bot_in_seat_"):
                del sys.modules[name]
