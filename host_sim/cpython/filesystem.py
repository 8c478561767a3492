"""A folder of the PC as the board's flash: the firmware's `open` and `os`.

It answers as littlefs does, whatever the PC: letter case matters, and a failure is a plain OSError
with littlefs's number.
"""

import errno
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import IO, Any

from host_sim.cpython.reads import Reads

FIRMWARE = Path(__file__).resolve().parents[2] / "firmware"
GAME_FOLDER = "/game/"  # where the firmware finds itself

# The kinds of entry, as os.stat() gives them.
FOLDER = 0x4000
FILE = 0x8000
_ERRNO = {
    "ENOENT": 2,
    "EIO": 5,
    "EEXIST": 17,
    "ENOTDIR": 20,
    "EISDIR": 21,
    "ENOSPC": 28,
    "ENAMETOOLONG": 36,
    "ENOTEMPTY": 39,
}

# Means one file, inside its folder, on every system. Windows keeps a few names for devices.
_SAFE_NAME = re.compile(
    r"(?!(con|prn|aux|nul|com\d|lpt\d) *(\.|$))\w([\w .-]{0,62}\w)?", re.ASCII | re.IGNORECASE
)


class FileSystem:
    def __init__(self, root: Path, firmware: Path = FIRMWARE) -> None:
        self._root = root
        self._mounts = {GAME_FOLDER.rstrip("/"): firmware}  # what lies outside `root`
        self.reads = Reads()
        self._working_folder = ""  # none until a game starts

    def reset(self) -> None:
        self._working_folder = ""

    def chdir(self, path: str) -> None:
        if self.stat(path)[0] != FOLDER:
            with _littlefs_errors():
                raise OSError(errno.ENOENT, path)
        self._working_folder = self._absolute(path)

    def getcwd(self) -> str:
        return self._working_folder or "/"

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        path = self._absolute(path)
        with _littlefs_errors():
            file = self._to_change(path) if mode.strip("rbt") else self._on_host(path)
            if file.is_dir():  # Windows would call it a matter of permission.
                raise OSError(errno.EISDIR, path)
            self.reads.note_open(path, file, mode)
            return file.open(mode) if "b" in mode else file.open(mode, encoding="utf-8", newline="")

    def stat(self, path: str) -> tuple[int, ...]:
        path = self._absolute(path)
        with _littlefs_errors():
            entry = self._on_host(path)
            kind, size = (FOLDER, 0) if entry.is_dir() else (FILE, entry.stat().st_size)
        if kind == FILE:
            self.reads.note_size(path, size)
        return (kind, 0, 0, 0, 0, 0, size, 0, 0, 0)

    def mkdir(self, path: str) -> None:
        with _littlefs_errors():
            self._to_change(self._absolute(path)).mkdir()

    def ilistdir(self, path: str = "") -> Iterator[tuple[str, int, int]]:
        path = self._absolute(path)
        with _littlefs_errors():
            found = self._on_host(path).iterdir()
            entries = sorted(
                (self._name_on_board(path, entry.name), FOLDER if entry.is_dir() else FILE, 0)
                for entry in found
            )
        for name, _kind, _inode in entries:
            self.reads.note_name(posixpath.join(path, name))
        return iter(entries)

    def listdir(self, path: str = "") -> list[str]:
        return [entry[0] for entry in self.ilistdir(path)]

    def remove(self, path: str) -> None:
        path = self._absolute(path)
        with _littlefs_errors():
            entry = self._to_change(path)
            if entry.is_dir():
                entry.rmdir()
            else:
                entry.unlink()
        self.reads.note_name(path)
        self.reads.note_replaced(path)

    def rename(self, old: str, new: str) -> None:
        old, new = self._absolute(old), self._absolute(new)
        with _littlefs_errors():
            source, target = self._to_change(old), self._to_change(new)
            self.reads.note_content(old, source)  # It may be read under its new name.
            os.replace(source, target)
        self.reads.note_replaced(old)
        self.reads.note_replaced(new)

    def _absolute(self, path: str) -> str:
        if not (self._working_folder or path.startswith("/")):
            # Under `mpremote mount` a relative path would lead into the user's working copy.
            raise ValueError(f"{path} is not an absolute path")
        return posixpath.normpath("/" + posixpath.join(self._working_folder, path).lstrip("/"))

    def _name_on_board(self, folder: str, name: str) -> str:
        return name

    def _to_change(self, path: str) -> Path:
        if path.startswith(GAME_FOLDER):
            raise ValueError(f"{path} is in the game's folder, which the next flash replaces")
        return self._on_host(path)

    def _on_host(self, path: str) -> Path:
        found, inside = self._root, path
        for place, outside in self._mounts.items():
            if f"{path}/".startswith(f"{place}/"):
                found, inside = outside, path.removeprefix(place)
        for name in filter(None, inside.split("/")):
            present = os.listdir(found)
            # Windows and macOS would open the other file.
            if name not in present and name.lower() in map(str.lower, present):
                raise OSError(errno.ENOENT, path)
            found /= name
        return found


@contextmanager
def _littlefs_errors() -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        name = errno.errorcode.get(cause.errno or 0, "")
        # A board has no such failure as a lack of permission, so the PC's own words are kept.
        detail = "" if name in _ERRNO else f" (on the PC: {cause})"
        name = name if name in _ERRNO else "EIO"
        # Given the name too, CPython would make a subclass, which MicroPython lacks.
        error = OSError(_ERRNO[name])
        error.errno, error.strerror = _ERRNO[name], name + detail
        raise error from cause


def choose_aliases(paths: Iterable[str]) -> dict[str, str]:
    """Where on the PC to keep each file and folder. Paths are from the root: `levels/a.txt`."""
    aliases: dict[str, str] = {}
    taken = set()
    for path in paths:
        for entry in accumulate(path.split("/"), posixpath.join):
            if entry not in aliases:
                folder, name = posixpath.split(entry)
                safe = _SAFE_NAME.fullmatch(name) and entry.lower() not in taken
                stored_as = name if safe else f"+{len(aliases)}"
                aliases[entry] = posixpath.join(aliases.get(folder, ""), stored_as)
                taken.add(entry.lower())
    return aliases


class AliasedFileSystem(FileSystem):
    """Has files with names that this PC could not store, such as `why?.txt`.

    The firmware must see the true name: it shows it, and sorts the levels by it.
    """

    def __init__(self, root: Path, firmware: Path, aliases: dict[str, str]) -> None:
        super().__init__(root, firmware)
        self._aliases = {f"/{path}": f"/{alias}" for path, alias in aliases.items()}
        self._names = {alias: posixpath.basename(path) for path, alias in self._aliases.items()}

    def _name_on_board(self, folder: str, name: str) -> str:
        return self._names.get(posixpath.join(self._alias(folder), name), name)

    def _on_host(self, path: str) -> Path:
        is_mounted = any(f"{path}/".startswith(f"{place}/") for place in self._mounts)
        return super()._on_host(path if is_mounted else self._alias(path))

    def _alias(self, path: str) -> str:
        if path in self._aliases or path == "/":
            return self._aliases.get(path, path)
        folder, name = posixpath.split(path)  # a new file may lie in a folder that has an alias
        return posixpath.join(self._alias(folder), name)
