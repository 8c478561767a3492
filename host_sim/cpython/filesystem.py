"""A folder of the PC as the board's flash: the firmware's `open` and `os`."""

import os
import posixpath
from pathlib import Path
from typing import IO, Any

FIRMWARE = Path(__file__).resolve().parents[2] / "firmware"
GAME_FOLDER = "/game/"  # where the firmware finds itself


class FileSystem:
    def __init__(self, root: Path) -> None:
        self._root = root

    def open(self, path: str, mode: str = "r") -> IO[Any]:
        if "b" in mode:
            return self._on_host(path).open(mode)
        return self._on_host(path).open(mode, encoding="utf-8", newline="")

    def stat(self, path: str) -> tuple[float, ...]:
        return tuple(self._on_host(path).stat())

    def mkdir(self, path: str) -> None:
        self._on_host(path).mkdir()

    def ilistdir(self, path: str) -> list[tuple[str, int, int]]:
        """In order of name, as littlefs gives them."""
        entries = sorted(self._on_host(path).iterdir())
        return [(entry.name, 0x4000 if entry.is_dir() else 0x8000, 0) for entry in entries]

    def remove(self, path: str) -> None:
        self._on_host(path).unlink()

    def rename(self, old: str, new: str) -> None:
        os.replace(self._on_host(old), self._on_host(new))

    def _on_host(self, path: str) -> Path:
        if not path.startswith("/"):
            # Under `mpremote mount` a relative path would lead into the user's working copy.
            raise ValueError(f"{path} is not an absolute path")
        if path.startswith(GAME_FOLDER):
            return FIRMWARE / path.removeprefix(GAME_FOLDER)
        return self._root / posixpath.normpath(path).lstrip("/")
