"""Keeps one small dict for each game, as /saves/NAME.json."""

import binascii
import json
import os
import struct

from micropython import const

from deck import FILE_MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_BYTES = const(2048)  # of the values as plain JSON
_MAX_FILE_BYTES = const(16_384)
# What JSON cannot give back is stored as a dict with one of these keys.
_TUPLE = "()"
_EXACT_FLOAT = "(float)"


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
    data = json.dumps(_encode(values)).encode()
    size = len(json.dumps(values).encode())
    if size > _MAX_BYTES:
        raise ValueError(f"deck.save() keeps up to {_MAX_BYTES} bytes, and this is {size}")
    path = f"/saves/{name}.json"
    try:
        if load(name) == values:  # every write wears the flash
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
        size = min(os.stat(path)[6], _MAX_FILE_BYTES)  # read() allocates all that it is asked for
        with open(path, "rb") as file:
            stored = _decode(json.loads(file.read(size)))
    except ValueError:
        return None
    except OSError as error:
        if error.errno in FILE_MISSING:
            return None
        raise
    return stored if isinstance(stored, dict) else None


def _encode(value: "Any") -> "Any":
    """It refuses what could not be read back. MicroPython's json would write anything."""
    if isinstance(value, dict):
        if not all(isinstance(key, str) for key in value):
            raise TypeError("deck.save() needs text for keys")
        if _TUPLE in value or _EXACT_FLOAT in value:
            raise ValueError(f"deck.save() uses the keys {_TUPLE} and {_EXACT_FLOAT} itself")
        return {key: _encode(item) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        items = [_encode(item) for item in value]
        return {_TUPLE: items} if isinstance(value, tuple) else items
    if isinstance(value, float):
        if value - value != 0:
            raise ValueError("deck.save() cannot keep inf or nan")
        if json.loads(json.dumps(value)) != value:  # older MicroPython drops a digit
            return {_EXACT_FLOAT: struct.pack("<d", value).hex()}
    elif not (value is None or type(value) in (bool, int, str)):
        kind = type(value).__name__
        raise TypeError(f"deck.save() keeps numbers, text, lists, tuples and dicts, but no {kind}")
    return value


def _decode(stored: "Any") -> "Any":
    if isinstance(stored, list):
        return [_decode(item) for item in stored]
    if not isinstance(stored, dict):
        return stored
    if len(stored) == 1 and isinstance(stored.get(_TUPLE), list):
        return tuple(_decode(stored[_TUPLE]))
    if len(stored) == 1 and isinstance(stored.get(_EXACT_FLOAT), str):
        return struct.unpack("<d", binascii.unhexlify(stored[_EXACT_FLOAT]))[0]
    return {key: _decode(item) for key, item in stored.items()}
