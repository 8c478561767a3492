"""Ends a worker whose bot hangs, and notes in a file whose turn it was.

faulthandler's timer is a C thread that needs no interpreter lock. So it also stops a bot that is
stuck in C code or catches everything, on any system. It adds a traceback below the note.
"""

import faulthandler
from pathlib import Path
from time import monotonic

LOADING_FACTOR = 5  # imports and tables may take this many times as long as a move
_SLACK = 0.1  # setting the timer starts a thread, so it is set only when this share has run out
_NOTE_BYTES = 40  # each note overwrites the last


class Watchdog:
    """The note is `STAGE SEAT MOVES SCORE`, or blank while no bot is running."""

    def __init__(self, log: Path, move_seconds: float) -> None:
        self._log = log.open("wb", buffering=0)
        self._seconds = move_seconds
        self._renew_at = 0.0

    def loading(self, seat: int) -> None:
        self._note(f"loading {seat} 0 0")
        self._set_timer(self._seconds * LOADING_FACTOR)
        self._renew_at = 0.0

    def moving(self, seat: int, moves: int, score: int) -> None:
        self._note(f"moving {seat} {moves} {score}")
        if (now := monotonic()) >= self._renew_at:
            self._set_timer(self._seconds * (1 + _SLACK))
            self._renew_at = now + self._seconds * _SLACK

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        self._note("")
        self._renew_at = 0.0

    def _note(self, text: str) -> None:
        self._log.seek(0)
        self._log.write(f"{text:{_NOTE_BYTES}}\n".encode())

    def _set_timer(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._log)
