"""Notices when the user saves a file."""

from collections.abc import Callable, Iterable
from pathlib import Path

_Stamps = dict[Path, tuple[int, int, int] | None]


class Watcher:
    """`paths` is asked each time, so the set of files may grow."""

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

    def _stamps(self) -> _Stamps:
        return {path: _stamp(path) for path in self._paths()}


def _stamp(path: Path) -> tuple[int, int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
