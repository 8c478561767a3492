"""File calls that tell a missing file from a flash that failed."""

import os

from micropython import const

from deck import FILE_MISSING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FOLDER = const(0x4000)


def retry(action: "Callable[..., Any]", *arguments: "Any") -> "Any":
    """Makes a second attempt after an OSError."""
    try:
        return action(*arguments)
    except OSError:
        return action(*arguments)


def size_of(path: str) -> int | None:
    """None if there is no such file. A folder counts as an empty one."""
    try:
        status = os.stat(path)
    except OSError as error:
        if error.errno in FILE_MISSING:
            return None
        raise
    return 0 if status[0] & _FOLDER else status[6]


def read(path: str, size: int) -> bytes:
    if not size:
        return b""
    with open(path, "rb") as file:
        data: bytes = file.read(size)
    return data
