"""Stores one value so that a power cut leaves the old one or the new one.

A save has two slots, and a write goes to the slot that does not hold the newest good value. That
needs no rename, which on FAT deletes before it moves.
"""

import binascii
import os

from micropython import const

from snake.fs import retry, size_of

UNREADABLE = "THE SAVE CANNOT BE READ"
FULL = "THE FLASH IS FULL"
_FOLDER = "/saves"
MAGIC = b"SNAKE"
_VERSIONS = {"scores": 2, "settings": 1, "paused": 1}  # an older one is read as it is
_ENOSPC = const(28)


class Save:
    """reader.load() fills in the state of its slots."""

    def __init__(self, name: str) -> None:
        self.stem = f"{_FOLDER}/{name}"
        self.version = _VERSIONS[name]
        self.serial = 0
        self.newest = 1  # the slot
        self.checksum: int | None = None  # of the newest slot
        self.pending = False  # to be written or erased
        self.lock_reason = UNREADABLE  # the files are left alone until they have been read

    def write(self, text: str) -> str:
        """`text` is the value as JSON. Returns what went wrong, for the player, or else ""."""
        if self.lock_reason:
            return self.lock_reason
        path = f"{self.stem}.{1 - self.newest}"
        try:
            self.checksum = retry(_write, path, self.version, self.serial + 1, text)
        except OSError as error:
            print(f"Could not write {path}: {error}")
            _remove(path)
            return FULL if error.errno == _ENOSPC else "THE FLASH CANNOT BE WRITTEN"
        self.serial += 1
        self.newest = 1 - self.newest
        self.pending = False
        return ""

    def erase(self) -> None:
        stem, newest = self.stem, self.newest
        # The older slot goes first, or a power cut would bring it back.
        if self.lock_reason or (_remove(f"{stem}.{1 - newest}") and _remove(f"{stem}.{newest}")):
            self.checksum = None
            self.pending = False


def _write(path: str, version: int, serial: int, text: str) -> int:
    parts = (f"{serial} ".encode(), text.encode(), b"\n")  # joining them would take another copy
    checksum = 0
    for part in parts:
        checksum = binascii.crc32(part, checksum)
    if size_of(_FOLDER) is None:
        os.mkdir(_FOLDER)
    with open(path, "wb") as file:
        file.write(MAGIC + f" {version} {checksum:08x} ".encode())
        for part in parts:
            file.write(part)
    return checksum


def _remove(path: str) -> bool:
    try:
        if retry(size_of, path) is not None:
            retry(os.remove, path)
    except OSError as error:
        print(f"Could not remove {path}: {error}")
        return False
    return True
