"""Finds the newest good slot of a save, and sets damaged ones aside. It is loaded on demand."""

import os

from micropython import const

from deck.save_slot import parse_slot
from snake.fs import read, retry, size_of
from snake.saves import checked_int
from snake.saves.scores import LETTERS, MOST_LETTERS, PLACES
from snake.saves.slots import FULL, MAGIC
from snake.settings import CHOICES, defaults

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from snake.saves.slots import Save
    from snake.settings import Settings

_MAX_BYTES = const(8192)
_KEPT_ASIDE = const(3)
_ENOSPC = const(28)
# What reading a value of the wrong shape can raise. RuntimeError is CPython's, for deep nesting.
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RuntimeError, OverflowError)


def load(save: "Save", parse: "Callable[[Any], Any]") -> "Any":
    """The newest value that `parse` accepts, as it returns it; or None."""
    try:
        return retry(_load, save, parse)
    except OSError as error:  # no fault of the file's, so it stays locked
        print(f"Could not read {save.stem}: {error}. It is left as it is.")
        return None


def _load(save: "Save", parse: "Callable[[Any], Any]") -> "Any":
    found, locked = None, ""
    for slot in (0, 1):
        path = f"{save.stem}.{slot}"
        size = size_of(path)
        if size is None:
            continue
        try:
            data = read(path, size if size <= _MAX_BYTES else 32)
            magic, version = data[:32].split(b" ")[:2]
            if magic != MAGIC or int(version) < 1:
                raise ValueError("it is not one of Snake's saves")
            if int(version) > save.version:
                print(f"{path} is from a newer version of the game, and is left as it is")
                locked = "THE SAVE IS FROM A NEWER VERSION"
                continue
            checksum, serial, stored = parse_slot(data)
            value = parse(stored)
            if serial >= save.serial:
                found, save.checksum = value, checksum
                save.serial, save.newest = serial, slot
        except _DAMAGE as error:
            locked = _keep_aside(save.stem, path, error) or locked
    save.lock_reason = locked
    return found


def _keep_aside(stem: str, path: str, cause: Exception) -> str:
    for number in range(1, _KEPT_ASIDE + 1):
        aside = f"{stem}.bad{number}"
        if size_of(aside) is None:
            break
    print(f"{path} is damaged ({cause}); keeping it as {aside}")
    try:
        retry(os.rename, path, aside)
    except OSError as error:
        print(f"Could not rename {path}: {error}")
        return FULL if error.errno == _ENOSPC else "THE FLASH CANNOT BE WRITTEN"
    return ""


def checked_settings(stored: "Any") -> "Settings":
    """A setting that is missing or makes no sense takes its default, and the rest are kept."""
    values = defaults()
    for key, value in stored.items():
        if key not in values or type(value) is not type(values[key]):
            continue
        if key in CHOICES:
            if value in CHOICES[key]:
                values[key] = value
        elif key == "skin" or 0 < value < 999:  # a file's name, or a level's number
            values[key] = value
    return values


def checked_scores(stored: "Any") -> "Any":
    signatures = [stored["initials"]]
    for name, table in stored["tables"].items():
        if len(name.split()) != 2 or not 0 < len(table) <= PLACES:
            raise ValueError("a table is malformed")
        for score, initials in table:
            checked_int(score)
            signatures.append(initials)
    if any(len(initials) > MOST_LETTERS or initials.strip(LETTERS) for initials in signatures):
        raise ValueError("initials are malformed")
    return stored
