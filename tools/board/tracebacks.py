"""Rewrites a board's traceback in terms of the files on the PC."""

import re
import tokenize
from collections.abc import Callable
from pathlib import Path

from host_sim.cpython.filesystem import GAME_FOLDER
from tools.board import build

# A frame's file, its line, and its function if it names one.
_FRAME = re.compile(r'^  File "(.*)", line (\d+)(.*?)\n', re.MULTILINE)


def for_user(
    traceback: str, folder: str = GAME_FOLDER, own_file: Callable[[str], Path | None] | None = None
) -> str:
    """Keeps the frames of the user's program, or else of the firmware, which is in `folder`.

    `own_file` finds a file of the user's program on the PC, by its path on the board.
    """
    traceback = traceback.replace("\r\n", "\n")
    frames = list(_FRAME.finditer(traceback))
    if not frames:
        return traceback
    own = [own_file(frame[1]) if own_file else None for frame in frames]
    shown = ""
    for frame, path in zip(frames, own, strict=True):
        is_syntax_error = not frame[3]  # Only then does a frame name no function.
        if not path and (is_syntax_error or not any(own)):
            path = _firmware_file(frame[1], folder)
        if path:
            shown += _quote(frame, path)
    heading, message = traceback[: frames[0].start()], traceback[frames[-1].end() :]
    if shown:
        return heading + shown + message
    return message if own_file else traceback  # Under `dev`, the other frames are the tool's.


def _firmware_file(name: str, folder: str) -> Path | None:
    """The file that a frame names: source by its path in `folder`, and bytecode by its module."""
    if name.startswith(folder):
        names = [name.removeprefix(folder)]
    elif re.fullmatch(r"\w[\w.]*", name):
        names = [name.replace(".", "/") + ending for ending in (".py", "/__init__.py")]
    else:
        return None
    return next((path for name in names if (path := build.FIRMWARE / name).is_file()), None)


def _quote(frame: re.Match[str], path: Path) -> str:
    """The frame with its file on the PC, and its line of code."""
    number = int(frame[2])
    try:
        with tokenize.open(path) as file:  # Not linecache: `dev` must see each edit.
            code = file.readlines()[number - 1 : number]
    except (OSError, SyntaxError, UnicodeError):
        code = []
    quoted = "".join(f"    {line.strip()}\n" for line in code)
    return f'  File "{path}", line {number}{frame[3]}\n{quoted}'
