"""Loads and calls one bot in that bot's own process, and traces a mistake to its line."""

import ctypes
import io
import random
import re
import reprlib
import sys
import sysconfig
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from host_sim.cpython.tracebacks import describe, locate, summarize
from tools.bots.battlesnake import Translator, is_battlesnake
from tools.bots.controllers import HEADINGS, State
from tools.bots.referee import Fault, Forfeit
from tools.bots.source import NO_MOVE, helper_names

_CHOICES = '"up", "down", "left" or "right"'
_NOT_USERS = (Path(sysconfig.get_path("stdlib")), Path(__file__).resolve().parent)
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # differs from run to run
_LONGEST_ERROR = 200


class Progress(ctypes.Structure):
    """Lies in shared memory, so that the worker can time a bot, and tell how far it came."""

    _fields_ = (
        ("calls", ctypes.c_long),
        ("moves", ctypes.c_long),
        ("score", ctypes.c_long),
        ("ending_round", ctypes.c_bool),
    )


class BotFile:
    """A bot's file, and the modules beside it. `name` is as the user gave it."""

    def __init__(self, name: str, player: int) -> None:
        self.name = name
        self.player = player
        self.path = Path(name).resolve()

    def owns(self, file: str) -> bool:
        path = Path(file)
        foreign = "site-packages" in path.parts or any(top in path.parents for top in _NOT_USERS)
        return path == self.path or (path.is_relative_to(self.path.parent) and not foreign)

    def fault(self, error: str, file: str = "", line: int | None = None, trace: str = "") -> Fault:
        if file:
            file = str(Path(self.name).parent / Path(file).relative_to(self.path.parent))
        error = " ".join(_ADDRESS.sub("", error).split())[:_LONGEST_ERROR]
        return Fault(self.player, file or self.name, line, error, trace)


class _HelpersFirst:
    """An import hook: a bot's helpers come before other modules of the same name."""

    def __init__(self, bot: Path) -> None:
        self._folder = str(bot.parent)
        self._names = helper_names(bot)

    def install(self) -> None:
        for name in list(sys.modules):
            if name.partition(".")[0] in self._names:
                del sys.modules[name]
        sys.meta_path.insert(0, self)
        sys.path.append(self._folder)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [self._folder]) if name in self._names else None


class _NoInput(io.TextIOBase):
    def _refuse(self, *_: object) -> NoReturn:
        raise OSError("a bot cannot read input")

    read = readline = _refuse


class Bot:
    """Plays one game. A mistake is raised as a Forfeit."""

    def __init__(self, file: BotFile, progress: Progress, move_seconds: float) -> None:
        self._file = file
        self._progress = progress
        self._move_seconds = move_seconds
        self._module = ModuleType(f"bot_of_player_{file.player}")
        self._translator: Translator | None = None

    def load(self, seed: int, follows_tail: bool, foods: int) -> None:
        file, module = self._file, self._module
        sys.stdin = _NoInput()
        sys.stdout = sys.stderr
        _seed_random(f"{seed} {file.player}")
        module.__file__ = str(file.path)
        sys.modules[module.__name__] = module  # dataclasses look their module up
        try:
            _HelpersFirst(file.path).install()
            exec(compile(file.path.read_bytes(), module.__file__, "exec"), vars(module))
        except BaseException as error:
            raise self._forfeit(error, None) from None
        if not callable(vars(module).get("move")):
            raise Forfeit(file.fault(NO_MOVE))
        self._move = module.move
        if is_battlesnake(vars(module)):
            self._translator = Translator(
                file.player, seed, self._move_seconds, follows_tail, foods
            )

    def choose(self, state: State, moves: int = 0, score: int = 0) -> int:
        """The heading that it wants. `moves` and `score` are noted in case it never answers."""
        self._progress.calls += 1
        self._progress.moves = moves
        self._progress.score = score
        try:
            if translator := self._translator:
                if not translator.turn and hasattr(self._module, "start"):
                    self._module.start(translator.game_state(state))
                answer = self._move(translator.game_state(state))
                translator.turn += 1
                way = answer.get("move") if isinstance(answer, dict) else None
            else:
                way = answer = self._move(state)
            if isinstance(way, str) and way in HEADINGS:
                return HEADINGS.index(way)
            wanted = f'{{"move": ...}} with {_CHOICES}' if translator else _CHOICES
            error = f"move() returned {reprlib.repr(answer)}. It must return {wanted}"
        except BaseException as raised:
            raise self._forfeit(raised, self._line_of_move()) from None
        raise Forfeit(self._file.fault(error, line=self._line_of_move()))

    def end_round(self, state: State, crashed: list[bool]) -> None:
        translator = self._translator
        if not translator or not translator.turn:
            return
        if hasattr(self._module, "end"):
            self._progress.calls += 1
            self._progress.ending_round = True
            try:
                self._module.end(translator.game_state(state, crashed))
            except BaseException as error:  # too late to lose the round
                print(describe(error, self._file.owns), file=sys.stderr)
            self._progress.ending_round = False
        translator.next_round()

    def _forfeit(self, error: BaseException, usual_line: int | None) -> Forfeit:
        """`usual_line` is for an error that never reached the bot's code, as in a bad call."""
        file = self._file
        if place := locate(error, file.owns):
            return Forfeit(file.fault(summarize(error), *place, describe(error, file.owns)))
        return Forfeit(file.fault(summarize(error), line=usual_line))

    def _line_of_move(self) -> int | None:
        code = getattr(self._move, "__code__", None)
        return code.co_firstlineno if code and code.co_filename == str(self._file.path) else None


def _seed_random(seed: str) -> None:
    """Random() and seed() then also repeat, where they would ask the system for a seed."""
    random.seed(seed)
    seeds = random.Random(f"more for {seed}")
    plain_seed = random.Random.seed

    def repeatable_seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, seeds.getrandbits(64) if a is None else a, version)

    random.Random.seed = repeatable_seed  # type: ignore[method-assign]
    random.seed = random.seed.__self__.seed  # type: ignore[attr-defined]
