"""Decides who is entered and who plays whom, and spreads the games over the cores."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import permutations
from multiprocessing.connection import wait
from pathlib import Path
from time import monotonic

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tools.bots.bot_process import SLOW_TO_LOAD
from tools.bots.controllers import MODES
from tools.bots.entries import find_entries
from tools.bots.names import BUILT_IN, check_name
from tools.bots.referee import Fault, Pairing, Result
from tools.bots.source import NO_MOVE, why_not_a_bot
from tools.bots.worker import Worker
from tools.common.errors import UserError

_POLL_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait
_LOG_SECONDS = 10
_MOST_AHEAD = 500  # games; enough to keep the other cores busy behind a long one


@dataclass(frozen=True)
class Played:
    entrants: tuple[int, ...]  # by player, as places in the list of names: a bot may be in it twice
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
        else:
            check_name(name)
            reason = why_not_a_bot(Path(name), allow_packages=True) or self._enter_file(name)
            if reason:
                raise UserError(f"{name} is not a bot: {reason}.")

    def _enter_folder(self, folder: Path) -> None:
        before = len(self.names)
        for entry in find_entries(folder):
            reason = entry.reason or self._enter_file(str(entry.path))
            if reason:
                print(f"{entry.path} is not entered: {reason}.", file=sys.stderr)
        if len(self.names) == before:
            raise UserError(f"There is no bot in {folder}. A bot is a .py file with a move().")

    def _enter_file(self, name: str) -> str | None:
        """The reason, if it proves to be no bot. With any other mistake it loses its games."""
        (worker,) = self._start_workers(1)
        fault = worker.try_loading(name)
        if fault and fault.error == NO_MOVE:
            return NO_MOVE
        if fault and fault.error.startswith(SLOW_TO_LOAD):
            self._hanging[name] = fault
        self.names.append(name)
        return None

    def _start_workers(self, count: int) -> list[Worker]:
        while len(self._workers) < count:
            self._workers.append(self.enter_context(Worker()))
        return self._workers[:count]

    def play(self, mode: str, seeds: range) -> Iterator[Played]:
        """Each bot alone, or each pair from both sides, once for each seed."""
        line_ups = list(permutations(range(len(self.names)), MODES.mode_named(mode).snakes))
        total = len(seeds) * len(line_ups)
        return self._with_progress(self._play_in_order(mode, seeds, line_ups), total)

    def _play_in_order(
        self, mode: str, seeds: range, line_ups: list[tuple[int, ...]]
    ) -> Iterator[Played]:
        total = len(seeds) * len(line_ups)
        idle = self._start_workers(min(cores(), total))
        busy: dict[Worker, int] = {}  # with the number of its game
        results: dict[int, Result] = {}
        started = 0

        def game(number: int) -> tuple[tuple[int, ...], Pairing]:
            entrants = line_ups[number % len(line_ups)]
            names = tuple(self.names[entrant] for entrant in entrants)
            return entrants, Pairing(mode, seeds[number // len(line_ups)], names)

        for due in range(total):
            while due not in results:
                while idle and started < min(total, due + _MOST_AHEAD):
                    worker = idle.pop()
                    _, pairing = game(started)
                    worker.start_game(pairing, self._hanging)
                    busy[worker] = started
                    started += 1
                ready = wait([worker.pipe for worker in busy], _POLL_SECONDS)
                for worker in list(busy):
                    if worker.pipe in ready:
                        results[busy.pop(worker)] = worker.receive()
                        idle.append(worker)
            yield Played(*game(due), results.pop(due))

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


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
