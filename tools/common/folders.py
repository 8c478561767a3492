"""Lists a folder of the PC. Unlike Path.rglob, it does not take an unreadable one for empty."""

import os
from pathlib import Path
from typing import NoReturn


def walk(folder: Path, hidden: bool = False) -> list[Path]:
    """Every file and folder beneath it, sorted. Names that start with a dot need `hidden`."""
    paths = []
    for parent, folders, files in os.walk(folder, onerror=_raise):
        if not hidden:
            folders[:] = [name for name in folders if not name.startswith(".")]
            files = [name for name in files if not name.startswith(".")]
        paths += [Path(parent, name) for name in folders + files]
    return sorted(paths)


def _raise(error: OSError) -> NoReturn:
    raise error
