"""What a run has learnt of the files that were on the board when it began.

A recording carries that and no more. Of a file that was only listed it has the name, and of one
that was only measured, as many zeros as the file had bytes.
"""

import posixpath
from collections.abc import Callable
from pathlib import Path

_LARGEST_SIZE = 65536  # far over the firmware's limits, so a larger file is refused alike


class Reads:
    """Its methods take paths on the board. What it keeps is by path from the root."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.seen_by_user_code: set[str] = set()
        self.in_user_code: Callable[[], bool] = lambda: False
        self.not_the_boards: tuple[str, ...] = ()  # files and folders that a replay is given anew
        self.opened: set[str] = set()
        self._replaced: set[str] = set()  # A replay will write these for itself.
        self._size_before_appending: dict[str, int] = {}

    def note_name(self, path: str) -> None:
        if key := self._unknown(path):
            self.files.setdefault(key, b"")

    def note_size(self, path: str, size: int) -> None:
        if key := self._unknown(path):
            size = self._size_before_appending.get(key, size)
            self.files[key] = bytes(min(size, _LARGEST_SIZE))

    def note_content(self, path: str, file: Path) -> None:
        if file.is_file() and (key := self._unknown(path)):
            self.files[key] = file.read_bytes()[: self._size_before_appending.get(key)]
            self.opened.add(key)

    def note_open(self, path: str, file: Path, mode: str) -> None:
        """Call it before the file is opened."""
        if "w" in mode or ("r" not in mode and not file.exists()):
            self.note_replaced(path)
        elif "a" in mode and "+" not in mode:
            self._size_before_appending.setdefault(_from_root(path), file.stat().st_size)
        else:
            self.note_content(path, file)

    def note_replaced(self, path: str) -> None:
        self._replaced.add(_from_root(path))

    def _unknown(self, path: str) -> str | None:
        """The file's key, if there is more to learn of it."""
        key = _from_root(path)
        if key in self._replaced:
            return None
        if any(f"/{key}/".startswith(f"{place}/") for place in self.not_the_boards):
            return None
        if self.in_user_code():
            self.seen_by_user_code.add(key)
        return None if key in self.opened else key


def _from_root(path: str) -> str:
    return posixpath.normpath(f"/{path}").lstrip("/")
