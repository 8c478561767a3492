"""A process that runs bots: Worker is the parent's side, and serve() the child's.

Requests and replies are pickled. A worker that has died is started again when it is needed.
"""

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

from tools.bots.bot import NO_MOVE, Bots, Fault, Forfeit
from tools.bots.referee import Pairing, Referee, Result, files_among, forfeited
from tools.bots.seats import State, check_name
from tools.bots.watchdog import LOADING_FACTOR, Watchdog
from tools.common.errors import UserError, explain

MOVE_SECONDS = 2.0
_ROOT = Path(__file__).resolve().parents[2]
_START = """
import sys
sys.path.insert(0, sys.argv.pop())
from tools.bots.worker import serve
serve(sys.argv.pop(), {seconds}, {may_print})
"""


class Worker:
    """One thread at a time may use it, and any may close it."""

    def __init__(self, may_print: bool = False) -> None:
        self._may_print = may_print
        self._scratch = tempfile.TemporaryDirectory(prefix="bots-", ignore_cleanup_errors=True)
        self._log = Path(self._scratch.name, "watchdog")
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
        """Refuses a missing file, or one with no move(). Any other mistake loses its games."""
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
        except Forfeit as forfeit:
            return forfeited(pairing, forfeit.fault, forfeit.moves, forfeit.score)
        return result

    def load(self, names: dict[int, str], seed: int) -> None:
        """Starts a game that is played elsewhere, with choose(). Both raise Forfeit."""
        self._names = names
        self._ask("load", names, seed)

    def choose(self, seat: int, state: State) -> int:
        return int(self._ask("choose", seat, state))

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
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)  # for its own status, and not that of being killed
            with self._lock:
                self._stop()
                reply = self._explain_death(process.returncode)
        if isinstance(reply, Forfeit | UserError):
            raise reply
        return reply

    def _explain_death(self, status: int) -> Forfeit | UserError:
        how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        note, _, timeout = self._log.read_text("ascii", errors="replace").partition("\n")
        if not note.strip():
            return UserError(
                f"The process that runs the bots ended ({how}) while no bot was moving. "
                "Stop any thread that a bot starts, and try again."
            )
        stage, *numbers = note.split()
        seat, moves, score = map(int, numbers)
        if not timeout:
            error = f"it ended its process ({how})"
        elif stage == "loading":
            error = f"loading took over {MOVE_SECONDS * LOADING_FACTOR:g} s"
        else:
            error = f"move() took over {MOVE_SECONDS:g} s"
        return Forfeit(Fault(seat, self._names[seat], None, error, timeout), moves, score)

    def _start(self) -> subprocess.Popen[bytes]:
        self._log.write_text("")
        start = _START.format(seconds=MOVE_SECONDS, may_print=self._may_print)
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", start, self._log, _ROOT],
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


def serve(log: str, move_seconds: float, may_print: bool) -> None:
    """Answers requests on the standard input, until that ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    sys.dont_write_bytecode = True  # into the user's folders
    # The pipes move out of the way, so that nothing a bot reads or writes can touch them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    if not may_print:
        os.dup2(nowhere, 2)
    os.dup2(2, 1)
    watchdog = Watchdog(Path(log), move_seconds)
    bots = Bots(watchdog)
    with suppress(EOFError, BrokenPipeError):
        while True:
            reply = _answer(bots, *pickle.load(requests))
            watchdog.rest()
            pickle.dump(reply, replies)
            replies.flush()
    os._exit(0)  # without waiting for any thread that a bot has started


def _answer(bots: Bots, verb: str, *arguments: Any) -> object:
    try:
        if verb == "play":
            return Referee(arguments[0], bots).play()
        if verb == "load":
            bots.load(*arguments)
            return None
        seat, state = arguments
        state.walls = frozenset(sorted(state.walls))  # pickling can change a set's order
        return bots.choose(seat, state)
    except Forfeit as forfeit:
        return forfeit
    except Exception as error:  # A bot's own would be a Forfeit, so no bot is to blame.
        if not (message := explain(error)):
            raise
        return UserError(message)
