"""Ends the process of a bot that hangs, and notes in a file how far its game had got.

faulthandler's timer is a C thread that needs no interpreter lock. So it also stops a bot that is
stuck in C code or catches everything, on any system. It adds a traceback below the note.
"""

import faulthandler
import re
import sys
from pathlib import Path
from select import select
from time import monotonic
from typing import IO

LOADING_FACTOR = 5  # imports and tables may take this many times as long as a move
_SLACK = 0.05  # setting the timer starts a thread, so it is set only when this share has run out
_NOTE_BYTES = 40  # each note overwrites the last
_FRAME = re.compile(r'File "(.*)", line (\d+)')
_ESCAPE = re.compile(r"\\(x[0-9a-f]{2}|u[0-9a-f]{4})")  # faulthandler writes only ASCII


class Watchdog:
    """The note is `STAGE MOVES SCORE`."""

    def __init__(self, log: Path, move_seconds: float) -> None:
        self._log = log.open("wb", buffering=0)
        self.seconds = move_seconds
        self._renew_at = 0.0

    def loading(self) -> None:
        self._note("loading 0 0")
        self._set_timer(self.seconds * LOADING_FACTOR)

    def moving(self, moves: int, score: int) -> None:
        self._note(f"moving {moves} {score}")
        if (now := monotonic()) >= self._renew_at:
            self._set_timer(self.seconds * (1 + 2 * _SLACK))  # one for renewing, one for rest()
            self._renew_at = now + self.seconds * _SLACK

    def rest(self, requests: IO[bytes]) -> None:
        """Stops the timer, unless a request comes soon. Windows cannot wait for one on a pipe."""
        if sys.platform == "win32" or not select([requests], [], [], self.seconds * _SLACK)[0]:
            faulthandler.cancel_dump_traceback_later()
            self._renew_at = 0.0

    def _note(self, text: str) -> None:
        self._log.seek(0)
        self._log.write(f"{text:{_NOTE_BYTES}}\n".encode())

    def _set_timer(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._log)


def read_log(log: Path) -> tuple[bool, int, int, str, list[tuple[str, int]]]:
    """Whether it was loading; the moves and score; any traceback, and its files and lines."""
    note, _, trace = log.read_text("ascii", errors="replace").partition("\n")
    stage, moves, score = note.split() or ("loading", "0", "0")
    trace = _ESCAPE.sub(lambda match: chr(int(match[1][1:], 16)), trace)
    places = [(file, int(line)) for file, line in _FRAME.findall(trace)]
    return stage == "loading", int(moves), int(score), trace, places
