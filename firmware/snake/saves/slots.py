"""Stores one value so that a power cut leaves the old one or the new one.

A save has two slots, and a write goes to the slot that does not hold the newest good value. That
needs no rename, which on FAT deletes before it moves.
"""

import binascii
import json
import os

from micropython import const

from snake.flash import read, retry, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

UNREADABLE = "THE SAVE CANNOT BE READ"
_NEWER = "THE SAVE IS FROM A NEWER VERSION"
_FOLDER = "/saves"
_MAGIC = b"SNAKE"
_VERSION = const(1)
_MAX_BYTES = const(8192)
_KEPT_ASIDE = const(3)
_ENOSPC = const(28)
# What reading a value of the wrong shape can raise. RuntimeError is CPython's, for deep nesting.
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RuntimeError, OverflowError)


class Save:
    def __init__(self, name: str) -> None:
        self._stem = f"{_FOLDER}/{name}"
        self._serial = 0
        self._newest = 1
        self.checksum: int | None = None  # of the newest slot
        self.due = False  # to be written or erased
        self.locked = UNREADABLE  # why the files must be left alone; they are, until they are read

    def load(self, parse: "Callable[[Any], Any]") -> "Any":
        """The newest value that `parse` accepts, as it returns it; or None."""
        try:
            return retry(self._load, parse)
        except OSError as error:
            print(f"Could not read {self._stem}: {error}. It is left as it is.")
            return None

    def write(self, text: str) -> str:
        """`text` is the value as JSON. Returns what went wrong, for the player, or else ""."""
        if self.locked:
            return self.locked
        path = f"{self._stem}.{1 - self._newest}"
        try:
            self.checksum = retry(_write, path, self._serial + 1, text)
        except OSError as error:
            print(f"Could not write {path}: {error}")
            _remove(path)
            return "THE FLASH IS FULL" if error.errno == _ENOSPC else "THE FLASH CANNOT BE WRITTEN"
        self._serial += 1
        self._newest = 1 - self._newest
        self.due = False
        return ""

    def erase(self) -> None:
        stem, newest = self._stem, self._newest
        # The older slot goes first, or a power cut would bring it back.
        if self.locked or (_remove(f"{stem}.{1 - newest}") and _remove(f"{stem}.{newest}")):
            self.checksum = None
            self.due = False

    def _load(self, parse: "Callable[[Any], Any]") -> "Any":
        found, locked = None, ""
        for slot in (0, 1):
            path = f"{self._stem}.{slot}"
            size = size_of(path)
            if size is None:
                continue
            try:
                magic, version, rest = read(path, size if size <= _MAX_BYTES else 32).split(b" ", 2)
                if magic == _MAGIC and int(version) > _VERSION:
                    print(f"{path} is from a newer version of the game, and is left as it is")
                    locked = _NEWER
                    continue
                stated, rest = rest.split(b" ", 1)
                checksum = binascii.crc32(rest)
                if magic != _MAGIC or int(version) < 1 or int(stated, 16) != checksum:
                    raise ValueError("wrong checksum")
                serial, rest = rest.split(b" ", 1)
                value = parse(json.loads(rest))
                if int(serial) >= self._serial:
                    found, self.checksum = value, checksum
                    self._serial, self._newest = int(serial), slot
            except _DAMAGE as error:
                locked = self._keep_aside(path, error) or locked
        self.locked = locked
        return found

    def _keep_aside(self, path: str, cause: Exception) -> str:
        for number in range(1, _KEPT_ASIDE + 1):
            aside = f"{self._stem}.bad{number}"
            if size_of(aside) is None:
                break
        print(f"{path} is damaged ({cause}); keeping it as {aside}")
        try:
            retry(os.rename, path, aside)
        except OSError:
            return "THE FLASH IS FULL"
        return ""


def _write(path: str, serial: int, text: str) -> int:
    parts = (f"{serial} ".encode(), text.encode(), b"\n")  # joining them would take another copy
    checksum = 0
    for part in parts:
        checksum = binascii.crc32(part, checksum)
    if size_of(_FOLDER) is None:
        os.mkdir(_FOLDER)
    with open(path, "wb") as file:
        file.write(_MAGIC + f" {_VERSION} {checksum:08x} ".encode())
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
