"""Listing and writing the PC's files, so that nothing is missed or half written."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NoReturn


def walk(folder: Path, hidden: bool = False) -> list[Path]:
    """Every file and folder beneath it, sorted. Names that start with a dot need `hidden`.

    Unlike Path.rglob, this does not take an unreadable folder for an empty one.
    """
    paths = []
    for parent, folders, files in os.walk(folder, onerror=_raise):
        if not hidden:
            folders[:] = [name for name in folders if not name.startswith(".")]
            files = [name for name in files if not name.startswith(".")]
        paths += [Path(parent, name) for name in folders + files]
    return sorted(paths)


def _raise(error: OSError) -> NoReturn:
    raise error


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Writes a draft beside the file, which takes its place only if the block ends well."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    draft = path.with_name(f".snake-{secrets.token_hex(4)}.part")
    try:
        with draft.open("xb") as file:
            yield file
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
