"""Decides who is entered and who plays whom, and spreads the games over the cores."""

import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import permutations
from pathlib import Path
from queue import SimpleQueue
from time import monotonic

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tools.bots.bot import NO_MOVE, names_move
from tools.bots.bot_process import SLOW_TO_LOAD
from tools.bots.referee import Fault, Pairing, Result
from tools.bots.seats import BUILT_IN, MODES, check_name
from tools.bots.worker import Worker
from tools.common.errors import UserError

_POLL_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait
_LOG_SECONDS = 10
_MOST_QUEUED = 500  # games; enough to keep the other cores busy behind a long one
_MAIN_FILES = ("main.py", "bot.py")


@dataclass(frozen=True)
class Played:
    entrants: tuple[int, ...]  # by seat, as places in the list of names: a bot may be in it twice
    pairing: Pairing
    result: Result


class Arena(ExitStack):
    """Leaving its `with` block ends every process that it started."""

    def __init__(self) -> None:
        super().__init__()
        self.names: list[str] = []
        self._workers: list[Worker] = []
        self._hanging: dict[str, Fault] = {}

    def enter(self, name: str) -> None:
        """Adds a built-in pilot, a file, or every bot in a folder."""
        if name in BUILT_IN:
            self.names.append(name)
        elif Path(name).is_dir():
            self._enter_folder(Path(name))
        elif not self._enter_file(name):
            raise UserError(f"{name} is not a bot: {NO_MOVE}.")

    def _enter_folder(self, folder: Path) -> None:
        before = len(self.names)
        for path in _listing(folder):
            files = _listing(path) if path.is_dir() else [path]
            files = [file for file in files if file.suffix == ".py" and file.is_file()]
            if files and not self._enter_project(files):
                print(f"{path} has no move(), so it is not entered.", file=sys.stderr)
        if len(self.names) == before:
            raise UserError(f"There is no bot in {folder}. A bot is a .py file with a move().")

    def _enter_project(self, files: list[Path]) -> bool:
        """If there is a main file, the others are its helpers, even those with a move()."""
        files = [file for file in files if names_move(file) or b"import *" in file.read_bytes()]
        if any(self._enter_file(str(file)) for file in files if file.name in _MAIN_FILES):
            return True
        return sum(self._enter_file(str(file)) for file in files) > 0

    def _enter_file(self, name: str) -> bool:
        """False if it has no move(). With any other mistake it is entered, and loses its games."""
        check_name(name)
        fault = self._hire(1)[0].try_loading(name)
        if fault and fault.error == NO_MOVE:
            return False
        if fault and fault.error.startswith(SLOW_TO_LOAD):
            self._hanging[name] = fault
        self.names.append(name)
        return True

    def _hire(self, count: int) -> list[Worker]:
        while len(self._workers) < count:
            self._workers.append(self.enter_context(Worker()))
        return self._workers

    def play(self, mode: str, seeds: range) -> Iterator[Played]:
        """Each bot alone, or each pair from both sides, once for each seed."""
        line_ups = list(permutations(range(len(self.names)), MODES.mode_named(mode).snakes))
        total = len(seeds) * len(line_ups)
        workers = self._hire(min(cores(), total))
        idle: SimpleQueue[Worker] = SimpleQueue()
        threads = self.enter_context(ThreadPoolExecutor(len(workers)))
        for worker in workers:
            idle.put(worker)
            self.callback(worker.stop)  # before the threads are joined: they wait for the workers
        self.callback(threads.shutdown, wait=False, cancel_futures=True)

        def play(seed: int, entrants: tuple[int, ...]) -> Played:
            pairing = Pairing(mode, seed, tuple(self.names[entrant] for entrant in entrants))
            worker = idle.get()
            try:
                return Played(entrants, pairing, worker.play(pairing, self._hanging))
            finally:
                idle.put(worker)

        futures = (threads.submit(play, seed, entrants) for seed in seeds for entrants in line_ups)
        return self._with_progress(_in_order(futures), total)

    def _with_progress(self, games: Iterator[Played], total: int) -> Iterator[Played]:
        """A bar in a terminal, and a line now and then in a log."""
        if sys.stderr.isatty():
            columns = *Progress.get_default_columns(), MofNCompleteColumn()
            bar = Progress(*columns, console=Console(stderr=True), redirect_stdout=False)
            yield from self.enter_context(bar).track(games, total, description="Playing")
            return
        print(f"Played 0 of {total} games", file=sys.stderr)
        logged = monotonic()
        for done, game in enumerate(games, 1):
            if done == total or monotonic() - logged >= _LOG_SECONDS:
                print(f"Played {done} of {total} games", file=sys.stderr)
                logged = monotonic()
            yield game


def _listing(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__")))


def _in_order(futures: Iterable[Future[Played]]) -> Iterator[Played]:
    """Takes only so many futures ahead, which keeps the memory flat."""
    queued: deque[Future[Played]] = deque()
    for future in futures:
        queued.append(future)
        if len(queued) == _MOST_QUEUED:
            yield _result(queued.popleft())
    yield from map(_result, queued)


def _result(future: Future[Played]) -> Played:
    while not future.done():
        wait([future], _POLL_SECONDS)
    return future.result()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
