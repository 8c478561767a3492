"""Starts processes, and sees to it that none outlives the command.

The command starts workers, and a worker starts bots. A worker runs no bot's code, so it is always
able to notice that the command has gone, and to end its bots and all that they have started.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess
from pathlib import Path

_PARENT_CHECK_SECONDS = 0.05
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # it orders a set of strings
    "PYTHONSAFEPATH": "1",  # or Python itself would import a random.py from the current folder
    "PYTHONDONTWRITEBYTECODE": "1",  # no __pycache__ among the entries
}

# From Linux's <sys/prctl.h>.
_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36
_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None


def start_worker(process: BaseProcess) -> None:
    with _environment(_ENVIRONMENT), _ctrl_c_deferred():
        process.start()


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """multiprocessing has no other way to give a child its environment."""
    before = {name: os.environ[name] for name in variables if name in os.environ}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name in variables:
            del os.environ[name]
        os.environ.update(before)


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A child inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # starting it later would undo the mask
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def as_worker() -> Iterator[None]:
    """Ends this process and its descendants when it is terminated, or its parent has gone."""
    parent = multiprocessing.parent_process()
    assert parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        _join_windows_job()

        def exit_with_parent() -> None:
            parent.join()
            os._exit(1)

        threading.Thread(target=exit_with_parent, daemon=True).start()
        yield
        return

    def stop(*_: object) -> None:
        end_descendants()
        sys.exit()

    def check_parent(*_: object) -> None:
        if not parent.is_alive():
            stop()

    os.setsid()  # a SIGKILL for the command's process group must leave it to clean up
    if _LIBC:  # a process that a bot detaches then becomes our child, not init's
        _LIBC.prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGALRM, check_parent)  # not a thread, which would make forking unsafe
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    signal.setitimer(signal.ITIMER_REAL, _PARENT_CHECK_SECONDS, _PARENT_CHECK_SECONDS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGALRM, signal.SIGTERM])
        end_descendants()


def become_bot() -> None:
    """Undoes what a bot inherits from its worker, and gives it a process group of its own."""
    os.environ.pop("PYTHONSAFEPATH", None)
    multiprocessing.set_start_method(None, force=True)
    if sys.platform != "win32":
        os.setsid()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM):
            signal.signal(number, signal.SIG_DFL)
    if _LIBC:
        _LIBC.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


def end_bot(process: BaseProcess) -> None:
    """Kills it and its process group."""
    assert process.pid
    process.kill()
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.join()


def end_descendants() -> None:
    """For a worker: kills its bots, and whatever has left their process groups."""
    for process in multiprocessing.active_children():
        end_bot(process)
    while sys.platform == "linux" and (orphans := children_of(os.getpid())):
        for pid in orphans:
            try:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
            except (ProcessLookupError, ChildProcessError):
                continue
            except PermissionError:  # it has become another user's
                return


def children_of(pid: int) -> list[int]:
    """Only Linux tells."""
    children: list[int] = []
    with suppress(OSError):  # it has just ended
        for thread in os.listdir(f"/proc/{pid}/task"):
            children += map(int, Path(f"/proc/{pid}/task/{thread}/children").read_bytes().split())
    return children


if sys.platform == "win32":
    from ctypes import wintypes

    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    def _join_windows_job() -> None:
        """Windows kills a job's processes when its last handle closes, as this process ends."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = wintypes.HANDLE
        kernel.GetCurrentProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
        kernel.SetInformationJobObject(
            job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(kernel.GetCurrentProcess()))
