"""Reads one slot of one of Snake's saves. docs/saves.md gives the format."""

import binascii
import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def parse_slot(data: bytes) -> "tuple[int, int, Any]":
    """Its checksum, its serial number and its value. Raises ValueError if it is damaged."""
    _magic, _version, stated, rest = data.split(b" ", 3)
    checksum = binascii.crc32(rest)
    if int(stated, 16) != checksum:
        raise ValueError("wrong checksum")
    serial, rest = rest.split(b" ", 1)
    return checksum, int(serial), json.loads(rest)
