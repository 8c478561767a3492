"""Rewrites a board's traceback in terms of the files on the PC."""

import re
import tokenize
from pathlib import Path

from host_sim.cpython.filesystem import GAME_FOLDER
from tools.board import build

# A frame's file, its line, and its function if it names one.
FRAME = re.compile(r'^  File "(.*)", line (\d+)(.*?)\r?\n', re.MULTILINE)


def in_firmware(traceback: str) -> str:
    """Leaves out the frames of the launcher and of the tools, unless there are no others."""
    if not any(firmware_file(frame[1]) for frame in FRAME.finditer(traceback)):
        return traceback
    return FRAME.sub(lambda frame: rewrite(frame, firmware_file(frame[1])), traceback)


def firmware_file(name: str, folder: str = GAME_FOLDER) -> Path | None:
    """The file that a frame names: source by its path in `folder`, and bytecode by its module."""
    if name.startswith(folder):
        names = [name.removeprefix(folder)]
    elif re.fullmatch(r"\w[\w.]*", name):
        names = [name.replace(".", "/") + ending for ending in (".py", "/__init__.py")]
    else:
        return None
    return next((path for name in names if (path := build.FIRMWARE / name).is_file()), None)


def rewrite(frame: re.Match[str], path: Path | None) -> str:
    """The frame with its file on the PC and its line of code, or "" if it has no such file."""
    if not path:
        return ""
    number = int(frame[2])
    try:
        with tokenize.open(path) as file:  # Not linecache: `dev` must see each edit.
            code = file.readlines()[number - 1 : number]
    except (OSError, SyntaxError, UnicodeError):
        code = []
    quoted = "".join(f"    {line.strip()}\n" for line in code)
    return f'  File "{path}", line {number}{frame[3]}\n{quoted}'
