"""One bot for one game: BotProcess is the parent's side, and _serve() the child's.

Messages hold only built-in types. Pickle finds a class by its module's name, and in the child
`tools` may be the bot's own.
"""

import os
import signal
import tempfile
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Any, Self

from tools.bots.bot import Bot, BotFile
from tools.bots.process import Pipes, Process
from tools.bots.referee import Fault, Forfeit, Pairing, Referee, Result
from tools.bots.seats import State
from tools.bots.watchdog import LOADING_FACTOR, Watchdog, read_log

MOVE_SECONDS = 2.0
SLOW_TO_LOAD = "loading took over"


class BotProcess:
    """It has Bot's methods. In the arena it is forked, and what it prints is dropped."""

    def __init__(self, name: str, seat: int, seconds: float, in_arena: bool = False) -> None:
        self._file = BotFile(name, seat)
        self._seconds = seconds
        handle, log = tempfile.mkstemp(prefix="bot-")
        os.close(handle)
        self._log = Path(log)
        self._process = Process(_serve, self._file, self._log, seconds, in_arena, fork=in_arena)
        self._failed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(OSError):  # on Windows, a process that the bot started may have it open
            self._log.unlink()

    def load(self, seed: int) -> None:
        self._ask("load", seed)

    def choose(self, state: State, moves: int = 0, score: int = 0) -> int:
        return int(self._ask("choose", _fields(state), moves, score))

    def finish(self, state: State, moves: int = 0, score: int = 0) -> None:
        if not self._failed:
            with suppress(Forfeit):
                self._ask("finish", _fields(state), moves, score)

    def play_alone(self, pairing: Pairing) -> Result | None:
        """Runs the referee in the bot's process, to save two messages a move. None if it broke."""
        if not (reply := self._ask("play", *astuple(pairing))):
            return None
        ending, moves, score, winner, faults = reply
        return Result(ending, moves, score, winner, tuple(Fault(*fault) for fault in faults))

    def _ask(self, *request: object) -> Any:
        try:
            self._process.pipes.send(*request)
            reply, fault = self._process.pipes.receive()
        except EOFError:
            self._failed = True
            raise self._explain_death() from None
        if fault:
            raise Forfeit(Fault(*fault))
        return reply

    def _explain_death(self) -> Forfeit:
        status = self._process.kill()
        loading, moves, score, trace, places = read_log(self._log)
        if not trace:
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            error = f"it ended its process ({how})"
        elif loading:
            error = f"{SLOW_TO_LOAD} {self._seconds * LOADING_FACTOR:g} s"
        else:
            error = f"move() took over {self._seconds:g} s"
        file, line = next((place for place in places if self._file.owns(place[0])), ("", None))
        return Forfeit(self._file.fault(error, file, line, trace), moves, score)


def _fields(state: State) -> list[Any]:
    return [getattr(state, name) for name in State.__slots__]


def _serve(pipes: Pipes, file: BotFile, log: Path, seconds: float, quiet: bool) -> None:
    if quiet:
        for output in (1, 2):
            os.dup2(0, output)  # the input is the null device
    watchdog = Watchdog(log, seconds)
    bot = Bot(file, watchdog)
    while True:
        request = pipes.receive()
        try:
            pipes.send(_answer(bot, *request), None)
        except Forfeit as forfeit:
            pipes.send(None, astuple(forfeit.fault))
        watchdog.rest(pipes.incoming)


def _answer(bot: Bot, verb: str, *arguments: Any) -> object:
    if verb == "load":
        bot.load(*arguments)
        return None
    if verb == "play":
        with suppress(Exception):
            return astuple(Referee(Pairing(*arguments)).play({0: bot}))
        return None
    fields, moves, score = arguments
    state = State(*fields)
    state.walls = frozenset(sorted(state.walls))  # pickling can change a set's order
    return getattr(bot, verb)(state, moves, score)
