"""Ends a worker whose bot hangs, and leaves notes that outlive the worker however it ends.

faulthandler's timer is a C thread that needs no interpreter lock. So it also stops a bot that is
stuck in C code or catches everything, on any system, and it writes down where the bot was.
"""

import faulthandler
import mmap
import os
import signal
import struct
import sys
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import NoReturn

LOADING_FACTOR = 5  # imports and tables may take this many times as long as a move
_SLACK = 0.1  # setting the timer starts a thread, so it is set only when this share has run out
_NOBODY = 255
_NOTES = struct.Struct("<B?II")  # the fields of PostMortem


@dataclass(frozen=True)
class PostMortem:
    seat: int | None  # whose bot ran last
    loading: bool
    moves: int
    score: int
    dump: str

    @property
    def hung(self) -> bool:
        return self.dump.startswith("Timeout")


def prepare(folder: Path) -> None:
    (folder / "notes").write_bytes(_NOTES.pack(_NOBODY, False, 0, 0))
    (folder / "dump").write_bytes(b"")


def read_post_mortem(folder: Path) -> PostMortem:
    seat, loading, moves, score = _NOTES.unpack((folder / "notes").read_bytes())
    dump = (folder / "dump").read_text("ascii", errors="replace")
    return PostMortem(None if seat == _NOBODY else seat, loading, moves, score, dump)


class Watchdog:
    def __init__(self, folder: Path, move_seconds: float) -> None:
        with (folder / "notes").open("r+b") as file:
            self._notes = mmap.mmap(file.fileno(), 0)
        self._dump = (folder / "dump").open("w")
        self._seconds = move_seconds
        self._renew_at = 0.0
        self._exit = os._exit
        os._exit = self.exit  # it raises nothing, so its line would be lost
        faulthandler.enable(self._dump)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGTERM, self._dump, chain=True)

    def exit(self, status: int) -> NoReturn:
        faulthandler.dump_traceback(self._dump)
        self._exit(status)

    def loading(self, seat: int) -> None:
        _NOTES.pack_into(self._notes, 0, seat, True, 0, 0)
        self._set_timer(self._seconds * LOADING_FACTOR)
        self._renew_at = 0.0

    def moving(self, seat: int, moves: int = 0, score: int = 0) -> None:
        _NOTES.pack_into(self._notes, 0, seat, False, moves, score)
        if (now := monotonic()) >= self._renew_at:
            self._set_timer(self._seconds * (1 + _SLACK))
            self._renew_at = now + self._seconds * _SLACK

    def rest(self) -> None:
        faulthandler.cancel_dump_traceback_later()
        _NOTES.pack_into(self._notes, 0, _NOBODY, False, 0, 0)
        self._renew_at = 0.0

    def _set_timer(self, seconds: float) -> None:
        faulthandler.dump_traceback_later(seconds, exit=True, file=self._dump)
