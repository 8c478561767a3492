"""Decides who plays whom, and spreads the games over the cores."""

import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import permutations
from queue import SimpleQueue

from tools.bots.referee import Pairing, Result
from tools.bots.seats import MODES
from tools.bots.worker import Worker

_POLL_SECONDS = 0.2  # on Windows, Ctrl-C does not end a wait


@dataclass(frozen=True)
class Played:
    entrants: tuple[int, ...]  # by seat, as places in the list of names: a bot may be in it twice
    pairing: Pairing
    result: Result


def play_all(names: list[str], mode: str, seeds: range) -> list[Played]:
    """Each bot alone, or each pair from both sides, once for each seed."""
    line_ups = list(permutations(range(len(names)), MODES.mode_named(mode).snakes))
    games = [
        (entrants, Pairing(mode, seed, tuple(names[entrant] for entrant in entrants)))
        for seed in seeds
        for entrants in line_ups
    ]
    count = min(cores(), len(games))
    idle: SimpleQueue[Worker] = SimpleQueue()

    def play(entrants: tuple[int, ...], pairing: Pairing) -> Played:
        worker = idle.get()
        try:
            return Played(entrants, pairing, worker.play(pairing))
        finally:
            idle.put(worker)

    # The threads only wait for workers. So after Ctrl-C the workers must be closed first.
    with ThreadPoolExecutor(count) as threads, ExitStack() as stack:
        workers = [stack.enter_context(Worker()) for _ in range(count)]
        stack.callback(threads.shutdown, wait=False, cancel_futures=True)
        for name in names:
            workers[0].check(name)
        for worker in workers:
            idle.put(worker)
        futures = [threads.submit(play, *game) for game in games]
        return _collect(futures)


def _collect(futures: list[Future[Played]]) -> list[Played]:
    """Shows progress: on one line in a terminal, and by quarters in a log."""
    played: list[Played] = []
    total, live = len(futures), sys.stderr.isatty()
    for done, future in enumerate(futures):
        if live or done * 4 // total != (done - 1) * 4 // total:
            line = f"Played {done} of {total} games"
            print(line, end="\r" if live else "\n", file=sys.stderr, flush=True)
        while not future.done():
            wait([future], _POLL_SECONDS)
        played.append(future.result())
    print(f"Played {total} of {total} games", file=sys.stderr)
    return played


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
