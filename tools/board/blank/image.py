"""Reads ESP-IDF's flash layout: a bootloader, a partition table and programs."""

import hashlib
import re
import struct
from functools import reduce
from operator import xor
from typing import NamedTuple

from tools.board.connection import OLDEST_MICROPYTHON


class Chip(NamedTuple):
    name: str
    image_id: int
    offset: int  # Of the bootloader in the flash, which is where MicroPython's .bin begins.
    build: str


CHIPS = {
    chip.name: chip
    for chip in (
        Chip("ESP32", 0, 0x1000, "ESP32_GENERIC"),
        Chip("ESP32-S3", 9, 0, "ESP32_GENERIC_S3"),
    )
}

_OTHER_IDS = {2: "ESP32-S2", 5: "ESP32-C3", 12: "ESP32-C2", 13: "ESP32-C6", 18: "ESP32-P4"}
_MAGIC = b"\xe9"
_HEADER_SIZE = 24
_APP_DESCRIPTOR = b"\x32\x54\xcd\xab"  # Begins the first segment of an application.
_TABLE = 0x8000
_TABLE_SIZE = 0xC00
_SECTOR = 0x1000
_CUT_OFF = "it is cut off"
_DAMAGED = "it is damaged: a checksum in it is wrong"


class ImageError(Exception):
    """Says what is wrong with an image."""


class _Partition(NamedTuple):
    is_app: bool
    offset: int
    size: int


def check_image(image: bytes, chip: Chip) -> int:
    """Accepts only a whole MicroPython for this chip. Returns the size of flash that it needs."""
    if image.lstrip().startswith(b"<"):
        raise ImageError("it is a web page")
    if not image.startswith(_MAGIC):
        raise ImageError("it is not a .bin for an ESP32" if image else "it is empty")
    if len(image) < _HEADER_SIZE:
        raise ImageError(_CUT_OFF)
    image_id = int.from_bytes(image[12:14], "little")
    if image_id != chip.image_id:
        names = _OTHER_IDS | {known.image_id: known.name for known in CHIPS.values()}
        raise ImageError(f"it is for an {names.get(image_id, 'ESP chip of another kind')}")
    if image[32:36] == _APP_DESCRIPTOR:
        raise ImageError("it is an .app-bin, which has no bootloader")
    _program(image)
    flash = b"\xff" * chip.offset + image
    partitions = _partitions(flash)
    first = next((part for part in partitions if part.is_app), None)
    if first is None:
        raise ImageError("its partition table has no application")
    app = _program(flash[first.offset : first.offset + first.size])
    if not _is_micropython(app):
        raise ImageError("it is not MicroPython")
    version = re.search(rb"MicroPython v(\d+)\.(\d+)", app)
    if version and (int(version[1]), int(version[2])) < OLDEST_MICROPYTHON:
        needed = ".".join(map(str, OLDEST_MICROPYTHON))
        raise ImageError(f"it is {version[0].decode()}, and the game needs {needed} or newer")
    # ESP-IDF does not start on a flash that is smaller than the bootloader's header says.
    return max(1 << (20 + (image[3] >> 4)), *(part.offset + part.size for part in partitions))


def starts_micropython(flash: bytes, chip: Chip) -> bool:
    return any(map(_is_micropython, _bootable_apps(flash, chip)))


def has_stranded_files(flash: bytes, chip: Chip) -> bool:
    """Whether a MicroPython that no longer starts has left its files behind.

    A write that was cut short, or went to the wrong offset, never got to make a file system.
    """
    if _bootable_apps(flash, chip) or not _is_micropython(flash):
        return False
    return any(
        flash.startswith(b"littlefs", start + 8) or flash.startswith(b"FAT1", start + 54)
        for start in range(0, len(flash), _SECTOR)
    )


def _is_micropython(code: bytes) -> bool:
    # Other firmware may mention the name, but has no raw REPL.
    return b"MicroPython" in code and b"raw REPL" in code


def _bootable_apps(flash: bytes, chip: Chip) -> list[bytes]:
    # The bootloader's digest is no guide here: flashing tools edit the header that it covers.
    if not flash.startswith(_MAGIC, chip.offset):
        return []
    try:
        partitions = _partitions(flash)
    except ImageError:
        return []
    apps = []
    for part in partitions:
        try:
            if part.is_app:
                apps.append(_program(flash[part.offset : part.offset + part.size]))
        except ImageError:
            continue  # A slot for updates may well be empty.
    return apps


def _partitions(flash: bytes) -> list[_Partition]:
    table = flash[_TABLE : _TABLE + _TABLE_SIZE]
    if len(table) < _TABLE_SIZE:
        raise ImageError(_CUT_OFF)
    partitions = []
    for start in range(0, _TABLE_SIZE, 32):
        magic, kind, offset, size = struct.unpack_from("<2sBxII", table, start)
        if magic == b"\xeb\xeb":
            digest = hashlib.md5(table[:start], usedforsecurity=False).digest()
            if not table.startswith(digest, start + 16):
                raise ImageError(_DAMAGED)
        if magic != b"\xaa\x50":
            break
        partitions.append(_Partition(kind == 0, offset, size))
    if not partitions:
        raise ImageError("it has no partition table")
    return partitions


def _program(data: bytes) -> bytes:
    """The bootloader or application that `data` begins with, verified."""
    if len(data) < _HEADER_SIZE:
        raise ImageError(_CUT_OFF)
    if not data.startswith(_MAGIC):
        raise ImageError("a part of it is missing")
    end = _HEADER_SIZE
    segments = []
    for _ in range(data[1]):
        start = end + 8  # After the segment's address and length.
        end = start + int.from_bytes(data[start - 4 : start], "little")
        segments.append(data[start:end])
    end += 16 - end % 16  # Padding, whose last byte is a checksum.
    has_digest = data[23] == 1
    if len(data) < end + 32 * has_digest:
        raise ImageError(_CUT_OFF)
    if has_digest:
        intact = data.startswith(hashlib.sha256(data[:end]).digest(), end)
    else:
        intact = reduce(xor, b"".join(segments), 0xEF) == data[end - 1]
    if not intact:
        raise ImageError(_DAMAGED)
    return data[:end]
