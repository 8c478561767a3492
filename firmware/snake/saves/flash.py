"""Stores one value so that a power cut leaves the old one or the new one.

A save has two slots, and a write goes to the slot that does not hold the newest good value. That
needs no rename, which on FAT deletes before it moves.
"""

import binascii
import json
import os

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from deck import Deck

_FOLDER = "/saves"
_MAGIC = b"SNAKE"
_VERSION = const(1)
_MAX_BYTES = const(8192)
_KEPT_ASIDE = const(3)
# What reading a value of the wrong shape can raise. RuntimeError is CPython's, for deep nesting.
_DAMAGE = (OSError, ValueError, TypeError, LookupError, AttributeError, RuntimeError, OverflowError)


class Flash:
    """What the saves share: the panel must be dark for a write, and a failure is told once."""

    def __init__(self, deck: "Deck") -> None:
        self.deck = deck
        self.untold = ""  # why something was not saved, for the player
        self._told = False

    def complain(self, reason: str) -> None:
        if not self._told:
            self._told = True
            self.untold = reason


class Save:
    def __init__(self, flash: Flash, name: str) -> None:
        self._flash = flash
        self._stem = f"{_FOLDER}/{name}"
        self._serial = 0
        self._newest = 1
        self.locked = ""  # why the files must be left alone

    def load(self, parse: "Callable[[Any], Any]") -> "Any":
        """The newest value that `parse` accepts, as it returns it; or None."""
        found = None
        for slot in (0, 1):
            path = f"{self._stem}.{slot}"
            if not _exists(path):
                continue
            try:
                serial, value = self._read(path)
                if serial is not None:
                    value = parse(value)
                    if serial >= self._serial:
                        found, self._serial, self._newest = value, serial, slot
            except _DAMAGE as error:
                self._keep_aside(path, error)
        return found

    def write(self, text: str) -> None:
        """`text` is the value as JSON."""
        if self.locked:
            self._flash.complain(self.locked)
            return
        self._flash.deck.stall()
        path = f"{self._stem}.{1 - self._newest}"
        parts = (f"{self._serial + 1} ".encode(), text.encode(), b"\n")  # joined, it is a copy more
        checksum = 0
        for part in parts:
            checksum = binascii.crc32(part, checksum)
        try:
            if not _exists(_FOLDER):
                os.mkdir(_FOLDER)
            with open(path, "wb") as file:
                file.write(_MAGIC + f" {_VERSION} {checksum:08x} ".encode())
                for part in parts:
                    file.write(part)
        except OSError as error:
            print(f"Could not write {path}: {error}")
            self._flash.complain("THE FLASH IS FULL")
            self._remove(path)
            return
        self._serial += 1
        self._newest = 1 - self._newest

    def erase(self) -> None:
        if not self.locked:  # the older slot first, or a power cut would bring it back
            self._remove(f"{self._stem}.{1 - self._newest}")
            self._remove(f"{self._stem}.{self._newest}")

    def _read(self, path: str) -> "tuple[int | None, Any]":
        size = os.stat(path)[6]
        with open(path, "rb") as file:
            magic, version, rest = file.read(size if size <= _MAX_BYTES else 32).split(b" ", 2)
        if magic == _MAGIC and int(version) > _VERSION:
            print(f"{path} is from a newer version of the game, and is left as it is")
            self.locked = "THE SAVE IS FROM A NEWER VERSION"
            return None, None
        checksum, body = rest.split(b" ", 1)
        if magic != _MAGIC or int(version) < 1 or int(checksum, 16) != binascii.crc32(body):
            raise ValueError("wrong checksum")
        serial, text = body.split(b" ", 1)
        return int(serial), json.loads(text)

    def _keep_aside(self, path: str, cause: Exception) -> None:
        self._flash.deck.stall()
        for number in range(1, _KEPT_ASIDE + 1):
            aside = f"{self._stem}.bad{number}"
            if not _exists(aside):
                break
        print(f"{path} is damaged ({cause}); keeping it as {aside}")
        try:
            os.rename(path, aside)
        except OSError:
            self.locked = "THE FLASH IS FULL"

    def _remove(self, path: str) -> None:
        if _exists(path):
            self._flash.deck.stall()
            try:
                os.remove(path)
            except OSError as error:
                print(f"Could not remove {path}: {error}")


def _exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True
