"""Gets the stack of a process that hangs, through a pipe that serves nothing else."""

import faulthandler
import os
import re
import signal
import sys
import threading
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

_WAIT_SECONDS = 2
_MOST_BYTES = 65536
_FRAME = re.compile(r'File "(.*)", line (\d+)')
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4})")  # faulthandler writes only ASCII


def offer_stack(pipe: Connection) -> None:
    """The child's side. faulthandler answers even from within C code, but needs a signal."""
    if sys.platform == "win32":
        threading.Thread(target=_answer_request, args=(pipe,), daemon=True).start()
    else:
        faulthandler.register(signal.SIGUSR1, pipe.fileno(), all_threads=False, chain=True)


def _answer_request(pipe: Connection) -> None:
    with suppress(EOFError, OSError):
        pipe.recv_bytes()
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        pipe.send_bytes("".join(reversed(traceback.format_stack(frame))).encode())


def fetch_stack(process: BaseProcess, pipe: Connection) -> str:
    """The innermost call comes first. It may end the process. Empty if there is no answer."""
    assert process.pid
    with suppress(EOFError, OSError):
        if sys.platform == "win32":
            pipe.send_bytes(b"?")
            return pipe.recv_bytes().decode() if pipe.poll(_WAIT_SECONDS) else ""
        os.kill(process.pid, signal.SIGUSR1)
        process.join(_WAIT_SECONDS)
        if pipe.poll():
            stack = os.read(pipe.fileno(), _MOST_BYTES).decode("ascii", errors="replace")
            return _ESCAPE.sub(lambda match: chr(int(match[1][1:], 16)), stack)
    return ""


def places_in(stack: str) -> list[tuple[str, int]]:
    """Each call's file and line."""
    return [(file, int(line)) for file, line in _FRAME.findall(stack)]
