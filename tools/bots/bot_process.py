"""One bot for one game: BotProcess is the worker's side, and _serve() the bot's.

Messages hold only built-in types. Pickle finds a class by its module's name, and in the bot's
process `tools` may be the bot's own.
"""

import multiprocessing
import os
import pickle
import signal
import sys
from contextlib import suppress
from dataclasses import astuple
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawValue
from multiprocessing.util import register_after_fork
from typing import Any, NamedTuple, Self

from tools.bots.bot import Bot, BotFile, Progress
from tools.bots.controllers import State
from tools.bots.process_tree import become_bot, end_bot
from tools.bots.referee import Fault, Forfeit, Pairing, Referee, Result
from tools.bots.stack_dump import fetch_stack, offer_stack, places_in
from tools.bots.stopwatch import TICK_SECONDS, Stopwatch

MOVE_SECONDS = 2.0
# Forking is far quicker, and is safe because a worker has no threads.
START_METHOD = "spawn" if sys.platform == "win32" else "fork"
SLOW_TO_LOAD = "loading took over"
_LOADING_FACTOR = 5  # imports and tables may take this many times as long as a move


class Settings(NamedTuple):
    move_seconds: float
    start_method: str
    show_prints: bool


class BotProcess:
    """It has Bot's methods, and holds the bot to its time. Only a worker may make one."""

    def __init__(self, name: str, player: int, settings: Settings) -> None:
        self._file = BotFile(name, player)
        self._move_seconds = settings.move_seconds
        self._progress = RawValue(Progress)
        self._ended = False
        self._pipe, bots_pipe = multiprocessing.Pipe()
        self._stack_pipe, bots_stack_pipe = multiprocessing.Pipe()
        close_in_forks(self._pipe)
        close_in_forks(self._stack_pipe)
        context: Any = multiprocessing.get_context(settings.start_method)
        self._process = context.Process(
            target=_serve, args=(bots_pipe, bots_stack_pipe, self._file, self._progress, settings)
        )
        with bots_pipe, bots_stack_pipe:
            self._process.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._end()
        self._pipe.close()
        self._stack_pipe.close()

    def load(self, seed: int, follows_tail: bool, foods: int) -> None:
        self._ask("load", seed, follows_tail, foods)

    def choose(self, state: State, moves: int = 0, score: int = 0) -> int:
        return int(self._ask("choose", _fields(state), moves, score))

    def end_round(self, state: State, crashed: list[bool]) -> None:
        self._ask("end_round", _fields(state), crashed)

    def play_alone(self, pairing: Pairing) -> Result | None:
        """Runs the referee in the bot's process, to save two messages a move. None if it broke."""
        reply = self._ask("play", *astuple(pairing))
        if not reply:
            return None
        ending, moves, score, winner, faults = reply
        return Result(ending, moves, score, winner, tuple(Fault(*fault) for fault in faults))

    @property
    def was_ending_round(self) -> bool:
        return bool(self._progress.ending_round)

    def _ask(self, verb: str, *arguments: object) -> Any:
        if self._ended:
            raise self._last_forfeit
        seconds = self._move_seconds * (_LOADING_FACTOR if verb == "load" else 1)
        try:
            self._pipe.send_bytes(pickle.dumps((verb, *arguments)))
            if not self._answers_within(seconds):
                what = SLOW_TO_LOAD if verb == "load" else "move() took over"
                if self.was_ending_round:
                    what = "end() took over"
                stack = fetch_stack(self._process, self._stack_pipe)
                raise self._forfeit(f"{what} {seconds:g} s", stack)
            reply, fault = pickle.loads(self._pipe.recv_bytes())
        except (EOFError, OSError, pickle.UnpicklingError):
            self._end()
            status = self._process.exitcode
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise self._forfeit(f"it ended its process ({how})") from None
        if fault:
            raise Forfeit(Fault(*fault))
        return reply

    def _answers_within(self, seconds: float) -> bool:
        """The limit is for each call of the bot, and a game that it plays alone has many."""
        calls = None
        while not self._pipe.poll(TICK_SECONDS):
            if not self._process.is_alive():  # a child of its own may hold the pipe open
                raise EOFError
            if calls != self._progress.calls:
                calls = self._progress.calls
                stopwatch = Stopwatch(self._process.pid)
            elif stopwatch.read() > seconds:
                return False
        return True

    def _forfeit(self, error: str, stack: str = "") -> Forfeit:
        self._end()
        own_places = (place for place in places_in(stack) if self._file.owns(place[0]))
        file, line = next(own_places, ("", None))
        fault = self._file.fault(error, file, line, stack)
        self._last_forfeit = Forfeit(fault, self._progress.moves, self._progress.score)
        return self._last_forfeit

    def _end(self) -> None:
        if not self._ended:
            end_bot(self._process)
            self._ended = True


def close_in_forks(pipe: Connection) -> None:
    """A bot that held this end of a pipe would hide the worker's death from the other end."""
    register_after_fork(pipe, type(pipe).close)


def _fields(state: State) -> list[Any]:
    return [getattr(state, name) for name in State.__slots__]


def _serve(
    pipe: Connection, stack_pipe: Connection, file: BotFile, progress: Progress, settings: Settings
) -> None:
    become_bot()
    offer_stack(stack_pipe)
    null_device = os.open(os.devnull, os.O_RDWR)
    os.dup2(null_device, 0)
    if not settings.show_prints:
        os.dup2(null_device, 2)
    os.dup2(2, 1)  # the standard output is the command's own
    bot = Bot(file, progress, settings.move_seconds)
    try:
        while True:
            request = pickle.loads(pipe.recv_bytes())
            try:
                reply: object = _answer(bot, *request), None
            except Forfeit as forfeit:
                reply = None, astuple(forfeit.fault)
            pipe.send_bytes(pickle.dumps(reply))
    finally:
        os._exit(1)  # without waiting for any thread that the bot has started


def _answer(bot: Bot, verb: str, *arguments: Any) -> object:
    if verb == "load":
        bot.load(*arguments)
        return None
    if verb == "play":
        with suppress(Exception):
            return astuple(Referee(Pairing(*arguments)).play({0: bot}))
        return None
    fields, *others = arguments
    state = State(*fields)
    state.walls = frozenset(sorted(state.walls))  # pickling can change a set's order
    return getattr(bot, verb)(state, *others)
