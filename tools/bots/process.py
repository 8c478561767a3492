"""A child process that runs one function, and exchanges pickled messages with its parent."""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, NoReturn

_ROOT = Path(__file__).resolve().parents[2]
_START = """
import sys
sys.path.insert(0, sys.argv.pop())
from tools.bots.process import run_spawned
run_spawned()
"""


class Pipes:
    """Both methods raise EOFError once the other process has gone."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.incoming, self.outgoing = incoming, outgoing

    def send(self, *message: object) -> None:
        try:
            pickle.dump(message, self.outgoing)
            self.outgoing.flush()
        except OSError:
            raise EOFError from None

    def receive(self) -> Any:
        try:
            return pickle.load(self.incoming)
        except (OSError, pickle.UnpicklingError):
            raise EOFError from None

    def close(self) -> None:
        for pipe in (self.incoming, self.outgoing):
            with suppress(OSError):
                pipe.close()


class Process:
    """Runs `main(pipes, *arguments)`. Forking is far quicker, but safe only with no threads."""

    def __init__(self, main: Callable[..., None], *arguments: object, fork: bool = False) -> None:
        self._spawned = None
        self._status: int | None = None
        if sys.platform != "win32" and fork:
            (child_in, parent_out), (parent_in, child_out) = os.pipe(), os.pipe()
            self._pid = os.fork()
            if not self._pid:
                os.setsid()
                os.close(parent_in)
                os.close(parent_out)
                _run(child_in, child_out)
            os.close(child_in)
            os.close(child_out)
            self.pipes = Pipes(os.fdopen(parent_in, "rb"), os.fdopen(parent_out, "wb"))
        else:
            self._spawned = spawned = subprocess.Popen(
                [sys.executable, "-B", "-P", "-c", _START, _ROOT],  # -B: no __pycache__ for bots
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={**os.environ, "PYTHONHASHSEED": "0"},  # it orders a set of strings
                start_new_session=True,  # a process group, which takes in whatever a bot starts
            )
            assert spawned.stdin
            assert spawned.stdout
            self._pid = spawned.pid
            self.pipes = Pipes(spawned.stdout, spawned.stdin)
        self.pipes.send(main, *arguments)

    def terminate(self) -> None:
        """Lets a spawned process end its own children first."""
        assert self._spawned
        self._spawned.terminate()
        self._spawned.wait()

    def kill(self) -> int:
        """Ends it and all that it started, and returns its exit status."""
        if self._status is None:
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._pid, signal.SIGKILL)
            self.pipes.close()  # which ends a fork that is too new to have a process group
            if self._spawned:
                self._spawned.kill()
                self._status = self._spawned.wait()
            else:
                self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        return self._status


def run_spawned() -> NoReturn:
    # The pipes move out of the way, so that nothing a bot reads or writes can touch them.
    incoming, outgoing = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(2, 1)
    _run(incoming, outgoing)


def _run(incoming: int, outgoing: int) -> NoReturn:
    def drop_pipes() -> None:
        """A fork that kept them open would hide this process's death from the parent."""
        for pipe in (incoming, outgoing):
            os.dup2(0, pipe, inheritable=False)

    try:
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_DFL)
        if sys.platform != "win32":
            os.register_at_fork(after_in_child=drop_pipes)
        pipes = Pipes(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"))
        main, *arguments = pipes.receive()
        main(pipes, *arguments)
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)  # without waiting for any thread that a bot has started
