"""Rewrites a traceback from the flashed game in terms of the firmware's files on the PC."""

import linecache
import re
from pathlib import Path

from host_sim.cpython.filesystem import GAME_FOLDER
from tools.board import build

_FRAME = re.compile(r'^  File "(.*)", line (\d+)(.*)\n', re.MULTILINE)


def in_firmware(traceback: str) -> str:
    """Leaves out the frames of the launcher and of the tools, unless there are no others."""
    if not any(_source(frame[1]) for frame in _FRAME.finditer(traceback)):
        return traceback
    return _FRAME.sub(_rewritten, traceback)


def _rewritten(frame: re.Match[str]) -> str:
    if not (path := _source(frame[1])):
        return ""
    line = linecache.getline(str(path), int(frame[2])).strip()
    return f'  File "{path}", line {frame[2]}{frame[3].rstrip()}\n    {line}\n'


def _source(name: str) -> Path | None:
    """Source goes by its path on the board, and bytecode by its module's name."""
    if name.startswith(GAME_FOLDER):
        names = [name.removeprefix(GAME_FOLDER)]
    elif re.fullmatch(r"\w[\w.]*", name):
        names = [name.replace(".", "/") + ending for ending in (".py", "/__init__.py")]
    else:
        return None
    return next((path for name in names if (path := build.FIRMWARE / name).is_file()), None)
