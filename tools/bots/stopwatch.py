"""Counts the time in which a process could run: it computed, or chose to wait.

Time in which it was suspended, or stood in the queue of a busy machine, is not counted.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic, thread_time

from tools.bots.process_tree import children_of

TICK_SECONDS = 0.05
_LONGEST_TICK = 2 * TICK_SECONDS  # in a longer one, we were suspended or held up too
_LEAST_SHARE = 1 / 100  # of each tick, so that a bot that suspends itself loses in the end
_HELD_UP = {b"R", b"D", b"T", b"t"}  # Linux's states: runnable, paging, stopped and traced
_HAS_PROC = sys.platform == "linux"


class Stopwatch:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._seconds = 0.0
        self._read_at = monotonic()
        self._cpu_seconds: float | None = None

    def read(self) -> float:
        """Call it every TICK_SECONDS."""
        share = self._share_by_proc() if _HAS_PROC else _share_by_trial()
        now = monotonic()
        self._seconds += min(now - self._read_at, _LONGEST_TICK) * max(share, _LEAST_SHARE)
        self._read_at = now
        return self._seconds

    def _share_by_proc(self) -> float:
        """How much of the last tick the process and its descendants could use."""
        before = self._cpu_seconds
        self._cpu_seconds, states = _usage(self._pid)
        if before is None:
            return 0
        if not states & _HELD_UP:
            return 1
        return min(1, (self._cpu_seconds - before) / (monotonic() - self._read_at))


def _usage(pid: int) -> tuple[float, set[bytes]]:
    """The processor time of a process and its descendants, and the states of their threads."""
    seconds = 0.0
    states = set()
    with suppress(OSError):  # it has just ended
        times = _status(Path(f"/proc/{pid}"))[11:15]  # its own, and its ended children's
        seconds = sum(map(int, times)) / os.sysconf("SC_CLK_TCK")
        for thread in Path(f"/proc/{pid}/task").iterdir():
            states.add(_status(thread)[0])
    for child in children_of(pid):
        child_seconds, child_states = _usage(child)
        seconds += child_seconds
        states |= child_states
    return seconds, states


def _status(folder: Path) -> list[bytes]:
    """The fields after the program's name, which may hold spaces."""
    return (folder / "stat").read_bytes().rpartition(b")")[2].split()


def _share_by_trial() -> float:
    """Where the system does not tell, the share of a core that we can get stands for the bot's."""
    started, cpu_before = monotonic(), thread_time()
    while (elapsed := monotonic() - started) < TICK_SECONDS:
        pass
    return min(1, (thread_time() - cpu_before) / elapsed)
