"""Listing, writing and watching the PC's files, so that nothing is missed or half written."""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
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


class Watcher:
    """Notices when the user saves a file. `paths` is called each time, so it may grow."""

    def __init__(self, paths: Callable[[], Iterable[Path]]) -> None:
        self._paths = paths
        self._reported = self._latest = self._stamps()

    def saved(self) -> bool:
        """True once for each save. Call it a few times a second.

        An editor may empty or remove a file before it writes it, so a change counts only when two
        calls in a row see the same.
        """
        before, self._latest = self._latest, self._stamps()
        if before != self._latest:
            return False
        reported, self._reported = self._reported, self._latest
        return any(reported.get(path, stamp) != stamp for path, stamp in self._latest.items())

    def _stamps(self) -> dict[Path, tuple[int, int, int] | None]:
        return {path: _stamp(path) for path in self._paths()}


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
