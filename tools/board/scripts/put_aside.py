"""Renames the owner's files that a copy of firmware/ would replace. The README has the command.

mpremote runs this on the board: with firmware/ mounted at /remote, or after mip has filled /lib.
"""

import errno
import os


def _read(path: str) -> "bytes | None":
    try:
        with open(path, "rb") as file:
            data: bytes = file.read()
            return data
    except OSError as error:
        if error.errno != errno.ENOENT:  # An unreadable file must not pass for an absent one.
            raise
        return None


def _put_aside(path: str, incoming: str) -> None:
    present = _read(path)
    if present is None or present == _read(incoming + path):
        return
    number = 1
    while _read(f"{path}.old{number}") not in (None, present):
        number += 1
    os.rename(path, f"{path}.old{number}")
    print(f"The board's {path} is kept as {path}.old{number}")


if os.getcwd() == "/remote":
    os.chdir("/")  # The copy that follows goes to the current folder.
    _put_aside("/main.py", "/remote")
    for folder in ("/levels", "/skins"):
        for name in os.listdir("/remote" + folder):
            _put_aside(f"{folder}/{name}", "/remote")
else:
    _put_aside("/main.py", "/lib")
