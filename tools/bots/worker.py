"""A worker process, seen from outside. One that has died is started again when it is needed."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from tools.bots import watchdog
from tools.bots.bot import NO_MOVE
from tools.bots.faults import Fault, Forfeit, Source
from tools.bots.referee import Pairing, Result, files_among, forfeited
from tools.bots.seats import check_name
from tools.bots.state import State
from tools.common.errors import UserError

MOVE_SECONDS = 2.0
_ROOT = Path(__file__).resolve().parents[2]
_START = """
import sys
sys.path.insert(0, sys.argv.pop())
from tools.bots.worker_main import main
main(sys.argv.pop(), {seconds}, {may_print})
"""


class _Died(Exception):  # noqa: N818
    def __init__(self, fault: Fault, post_mortem: watchdog.PostMortem) -> None:
        self.fault = fault
        self.post_mortem = post_mortem


class Worker:
    """One thread at a time may use it, and any may close it."""

    def __init__(self, may_print: bool = False) -> None:
        self._may_print = may_print
        self._scratch = tempfile.TemporaryDirectory(prefix="bots-", ignore_cleanup_errors=True)
        self._folder = Path(self._scratch.name)
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()  # or a process could start just after close()
        self._closed = False
        self._names: dict[int, str] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            self._stop()
            self._scratch.cleanup()

    def check(self, name: str) -> None:
        """Refuses what is no bot at all. One that has a mistake in it is left to lose its games."""
        check_name(name)
        try:
            self.load(files_among({0: name}), 0)
        except Forfeit as forfeit:
            if forfeit.fault.error == NO_MOVE:
                raise UserError(f"{name} is not a bot: {NO_MOVE}.") from None

    def play(self, pairing: Pairing) -> Result:
        self._names = dict(enumerate(pairing.names))
        try:
            result: Result = self._ask("play", pairing)
        except _Died as death:
            return forfeited(pairing, death.fault, death.post_mortem.moves, death.post_mortem.score)
        return result

    def load(self, names: dict[int, str], seed: int) -> None:
        """Starts a game that is played elsewhere, with choose(). Both raise Forfeit."""
        self._names = names
        self._ask_bot("load", names, seed)

    def choose(self, seat: int, state: State) -> int:
        return int(self._ask_bot("choose", seat, state))

    def _ask_bot(self, *request: object) -> Any:
        try:
            reply = self._ask(*request)
        except _Died as death:
            reply = death.fault
        if isinstance(reply, Fault):
            raise Forfeit(reply)
        return reply

    def _ask(self, *request: object) -> Any:
        with self._lock:
            if self._closed:
                raise ValueError("the worker is closed")
            process = self._process = self._process or self._start()
        assert process.stdin
        assert process.stdout
        try:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            if isinstance(reply := pickle.load(process.stdout), UserError):
                raise reply
            return reply
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)  # for its own status, and not that of being killed
        with self._lock:
            self._stop()
            post_mortem = watchdog.read_post_mortem(self._folder)
        raise _Died(self._blame(post_mortem, process.returncode), post_mortem)

    def _blame(self, post_mortem: watchdog.PostMortem, status: int) -> Fault:
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        if post_mortem.seat is None:
            raise UserError(
                f"The process that runs the bots ended ({how}) while no bot was moving. "
                "Stop any thread that a bot starts, and try again."
            )
        if not post_mortem.hung:
            error = f"it ended its process ({how})"
        elif post_mortem.loading:
            error = f"loading took over {MOVE_SECONDS * watchdog.LOADING_FACTOR:g} s"
        else:
            error = f"move() took over {MOVE_SECONDS:g} s"
        return Source(self._names[post_mortem.seat], post_mortem.seat).died(error, post_mortem.dump)

    def _start(self) -> subprocess.Popen[bytes]:
        watchdog.prepare(self._folder)
        start = _START.format(seconds=MOVE_SECONDS, may_print=self._may_print)
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", start, self._folder, _ROOT],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONHASHSEED": "0"},  # it decides the order of a set of strings
            start_new_session=True,  # a process group, which takes in whatever a bot starts
        )
        # A process that a bot has forked would keep the pipes open after the worker's death.
        self._reaper = threading.Thread(target=_reap, args=(process,), daemon=True)
        self._reaper.start()
        return process

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            self._reaper.join()
            for pipe in filter(None, (process.stdin, process.stdout)):
                with suppress(OSError):
                    pipe.close()


def _reap(process: subprocess.Popen[bytes]) -> None:
    process.wait()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
