"""Keeps one small dict for each game, as /saves/NAME.json."""

import json
import os

from micropython import const

from deck import FILE_MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_BYTES = const(2048)


def load(name: str) -> "dict[str, Any]":
    path = f"/saves/{name}.json"
    # FAT deletes the old file before it renames the new one, so a power cut can leave only that.
    stored = _read(path)
    if stored is None:
        stored = _read(path + ".new")
        if stored is not None:
            os.rename(path + ".new", path)
    return stored or {}


def save(name: str, values: "dict[str, Any]") -> None:
    if not isinstance(values, dict):
        raise TypeError('deck.save() takes a dict, such as {"best": 10}')
    _check(values)
    data = json.dumps(values).encode()
    if len(data) > _MAX_BYTES:
        raise ValueError(f"deck.save() keeps up to {_MAX_BYTES} bytes, and this is {len(data)}")
    path = f"/saves/{name}.json"
    try:
        if load(name) == json.loads(data):  # every write wears the flash
            return
        if "saves" not in [entry[0] for entry in os.ilistdir("/")]:
            os.mkdir("/saves")
        with open(path + ".new", "wb") as file:
            file.write(data)
        os.rename(path + ".new", path)
    except OSError as error:
        raise OSError(f"deck.save() cannot write {path} ({error}). Is the flash full?")


def _read(path: str) -> "dict[str, Any] | None":
    """None if the file is missing, or was cut short."""
    try:
        size = min(os.stat(path)[6], _MAX_BYTES)  # read() allocates all that it is asked for
        with open(path, "rb") as file:
            stored = json.loads(file.read(size))
    except ValueError:
        return None
    except OSError as error:
        if error.errno in FILE_MISSING:
            return None
        raise
    return stored if isinstance(stored, dict) else None


def _check(value: "Any") -> None:
    """MicroPython's json writes anything, even what it cannot read back."""
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise TypeError("deck.save() needs text for keys")
        value = list(value.values())
    if isinstance(value, (list, tuple)):
        for item in value:
            _check(item)
    elif not (value is None or type(value) in (bool, int, float, str)):
        kind = type(value).__name__
        raise TypeError(f"deck.save() keeps numbers, text, lists and dicts, but no {kind}")
    elif isinstance(value, float) and value - value != 0:
        raise ValueError("deck.save() cannot keep inf or nan")
