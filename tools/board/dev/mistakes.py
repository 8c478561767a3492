"""What `dev` makes of a traceback: the frames worth showing, and a module that is missing."""

import re
from pathlib import Path

from tools.board.dev.served import FIRMWARE_MOUNT, Served
from tools.board.tracebacks import FRAME, firmware_file, rewrite


def describe(traceback: str, served: Served) -> str:
    """Only the program's own frames are shown. If it has none, the firmware's are."""
    traceback = traceback.replace("\r\n", "\n")
    frames = list(FRAME.finditer(traceback))
    if not frames:
        return traceback
    has_own = any(served.beside_program(frame[1]) for frame in frames)
    shown = ""
    for frame in frames:
        path = served.beside_program(frame[1])
        is_bad_syntax = not frame[3]  # Only then does a frame name no function.
        if not path and (is_bad_syntax or not has_own):
            path = firmware_file(frame[1], f"{FIRMWARE_MOUNT}/")
        shown += rewrite(frame, path)
    heading, message = traceback[: frames[0].start()], traceback[frames[-1].end() :]
    return heading + shown + message if shown else message


def missing_module(traceback: str, served: Served) -> Path | None:
    """The file that would mend an ImportError, if the user were to write it."""
    found = re.search(r"ImportError: no module named '([\w.]+)'", traceback)
    if not (found and served.program):
        return None
    return served.program.parent / f"{found[1].replace('.', '/')}.py"
