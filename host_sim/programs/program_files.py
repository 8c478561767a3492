"""The board's files as a user's program sees them."""

import io
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from host_sim.cpython.filesystem import FILE, FileSystem

_CONFIG = "/deck.json"


class ProgramFileSystem(FileSystem):
    """A program starts in the root folder, and finds the simulated board's deck.json there."""

    def __init__(self, root: Path, config: bytes) -> None:
        super().__init__(root)
        self._config = config

    def open(
        self, path: str, mode: str = "r", buffering: int = -1, encoding: str | None = None
    ) -> IO[Any]:
        """MicroPython, too, takes the last two and ignores them."""
        if posixpath.join("/", path) == _CONFIG and not mode.strip("rbt"):
            return io.BytesIO(self._config) if "b" in mode else io.StringIO(self._config.decode())
        return super().open(path, mode)

    def stat(self, path: str) -> tuple[int, ...]:
        if posixpath.join("/", path) == _CONFIG:
            return (FILE, 0, 0, 0, 0, 0, len(self._config), 0, 0, 0)
        return super().stat(path)

    def ilistdir(self, path: str = "/") -> Iterator[tuple[str, int, int]]:
        return super().ilistdir(path)

    def listdir(self, path: str = "/") -> list[str]:
        return [entry[0] for entry in self.ilistdir(path)]

    def _on_host(self, path: str) -> Path:
        return super()._on_host(posixpath.join("/", path))

    def _to_change(self, path: str) -> Path:
        return super()._to_change(posixpath.join("/", path))
