"""A folder of the PC as the board's flash: the firmware's `open` and `os`."""

import os
import posixpath
from pathlib import Path
from typing import IO, Any


class FileSystem:
    def __init__(self, root: Path) -> None:
        self._root = root

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        if "b" in mode:
            return self._on_host(path).open(mode)
        return self._on_host(path).open(mode, encoding="utf-8", newline="")

    def stat(self, path: str) -> tuple[float, ...]:
        return tuple(self._on_host(path).stat())

    def remove(self, path: str) -> None:
        self._on_host(path).unlink()

    def rename(self, old: str, new: str) -> None:
        os.replace(self._on_host(old), self._on_host(new))

    def _on_host(self, path: str) -> Path:
        if not path.startswith("/"):
            # Under `mpremote mount` a relative path would lead into the user's working copy.
            raise ValueError(f"{path} is not an absolute path")
        return self._root / posixpath.normpath(path).lstrip("/")
