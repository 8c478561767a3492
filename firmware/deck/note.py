"""The note that one program leaves for the next, in the RTC's memory, which outlives a reset.

It is a CRC-32 and three lines: the path of a game to start, the name of one that has ended, and
what went wrong in that one.
"""

import binascii
import struct

from machine import RTC, soft_reset
from micropython import const

_SEED = const(0x4D44)  # so that neither zeros nor another program's checksum pass for ours


def pack(chosen_game: str = "", ended_game: str = "", fault: str = "") -> bytes:
    lines = f"{chosen_game}\n{ended_game}\n{fault}".encode()
    return _checksum(lines) + lines


def take() -> list[str]:
    """Returns the three lines, and erases the note. Anything else in the memory is left alone."""
    rtc = RTC()
    note = rtc.memory()
    if note[:4] != _checksum(note[4:]):
        return ["", "", ""]
    rtc.memory(b"")
    return note[4:].decode().split("\n", 2)


def reset_with(note: bytes) -> None:
    """Does not return. The reset is a SystemExit, so main.py still leaves the board dark."""
    RTC().memory(note)
    soft_reset()


def _checksum(lines: bytes) -> bytes:
    return struct.pack("<I", binascii.crc32(lines, _SEED))
