"""Rewrites a board's traceback in terms of the files on the PC."""

import re
import tokenize
from pathlib import Path

from tools.board import build
from tools.dev.served import FIRMWARE, Served

_FRAME = re.compile(r'  File "(.*)", line (\d+)(.*)')


def describe(traceback: str, served: Served) -> str:
    """Only the program's own frames are shown. If it has none, the firmware's are."""
    lines = traceback.splitlines()
    frames = [frame for line in lines if (frame := _FRAME.fullmatch(line))]
    if not frames:
        return traceback
    message = lines[len(frames) + 1 :]
    has_own = any(served.beside_program(frame[1]) for frame in frames)
    shown = []
    for frame in frames:
        path = served.beside_program(frame[1])
        is_bad_syntax = not frame[3]  # Only then does a frame name no function.
        if not path and (is_bad_syntax or not has_own):
            path = _in_firmware(frame[1])
        if path:
            shown.append(f'  File "{path}", line {frame[2]}{frame[3]}')
            shown += _quote(path, int(frame[2]))
    return "\n".join([lines[0], *shown, *message] if shown else message)


def missing_module(traceback: str, served: Served) -> Path | None:
    """The file that would mend an ImportError, if the user were to write it."""
    found = re.search(r"ImportError: no module named '([\w.]+)'", traceback)
    if not (found and served.program):
        return None
    return served.program.parent / f"{found[1].replace('.', '/')}.py"


def _in_firmware(name: str) -> Path | None:
    """Source goes by its path on the board, and bytecode by its module's name."""
    if name.startswith(f"{FIRMWARE}/"):
        names = [name.removeprefix(f"{FIRMWARE}/")]
    elif re.fullmatch(r"[\w.]+", name):
        names = [name.replace(".", "/") + ending for ending in (".py", "/__init__.py")]
    else:
        return None
    return next((path for name in names if (path := build.FIRMWARE / name).is_file()), None)


def _quote(path: Path, number: int) -> list[str]:
    try:
        with tokenize.open(path) as file:
            return [f"    {line.strip()}" for line in file.readlines()[number - 1 : number]]
    except (OSError, SyntaxError, UnicodeError):
        return []
