"""Listing, writing and watching the PC's files, so that nothing is missed, lost or half written.

A command calls check_output() before its work, and writes the result with writing_output().
"""

import errno
import os
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, count
from pathlib import Path
from typing import BinaryIO, NamedTuple, NoReturn

from tools.common.errors import UserError

_START_BYTES = 4096


class OutputKind(NamedTuple):
    """What a command writes. It replaces no other kind of file."""

    name: str  # with its article, as in "a recording"
    recognises: Callable[[bytes], bool]  # given a file's first 4 KB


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


def check_output(path: Path, kind: OutputKind) -> None:
    """Refuses a path that cannot be written, or that holds anything but an earlier output."""
    if not os.path.isdir(path.parent):
        raise UserError(f"Cannot write {path}: there is no folder {path.parent}. Create it.")
    if os.path.isdir(path):
        raise UserError(f"Cannot write {path}: it is a folder. Name a file.")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise UserError(f"Cannot write {path}: Permission denied. Choose another file.")
    if _holds_data(path):
        with _explaining(path), path.open("rb") as file:
            start = file.read(_START_BYTES)
        if not kind.recognises(start):
            raise UserError(f"{path} exists and is not {kind.name}. Name another file.")


@contextmanager
def writing_output(path: Path, kind: OutputKind) -> Iterator[BinaryIO]:
    """Replaces only an earlier output, and only if the block ends well. Fails with a UserError."""
    with _explaining(path), replacing(path) as file:
        yield file
        check_output(path, kind)  # The work may have taken a long time.


def unused_name(path: Path) -> Path:
    """For a result that must replace nothing: `game.txt` if it is free, or else `game-2.txt`..."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
    return next(name for name in chain([path], numbered) if not _holds_data(name))


def _holds_data(path: Path) -> bool:
    """An empty file, a pipe and a device have nothing to lose."""
    return os.path.isfile(path) and os.path.getsize(path) > 0


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another file.") from error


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
            file.flush()
            os.fsync(file.fileno())  # or a power cut could leave an empty file under the name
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
