"""Gives a throw-away board files with names that this PC could not store, such as `why?.txt`.

The firmware must see the true name: it shows it, and sorts the levels by it.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from host_sim.cpython.filesystem import FileSystem

# Means one file, inside its folder, on every system. Windows keeps a few names for devices.
_SAFE_NAME = re.compile(
    r"(?!(con|prn|aux|nul|com\d|lpt\d) *(\.|$))\w([\w .-]{0,62}\w)?", re.ASCII | re.IGNORECASE
)


def choose_aliases(paths: Iterable[str]) -> dict[str, str]:
    """Where on the PC to keep each file. The paths are from the board's root: `levels/a.txt`."""
    aliases, taken = {}, set()
    for number, path in enumerate(paths):
        folder, name = path.split("/")
        safe = _SAFE_NAME.fullmatch(name) and path.lower() not in taken
        aliases[path] = path if safe else f"{folder}/+{number}"
        taken.add(path.lower())
    return aliases


class AliasedFileSystem(FileSystem):
    def __init__(self, root: Path, firmware: Path, aliases: dict[str, str]) -> None:
        super().__init__(root, firmware)
        self._aliases = {f"/{path}": f"/{alias}" for path, alias in aliases.items()}
        self._names = {alias: posixpath.basename(path) for path, alias in self._aliases.items()}

    def ilistdir(self, path: str) -> Iterator[tuple[str, int, int]]:
        entries = [
            (self._names.get(posixpath.join(path, name), name), kind, inode)
            for name, kind, inode in super().ilistdir(path)
        ]
        return iter(sorted(entries))

    def _on_host(self, path: str) -> Path:
        return super()._on_host(self._aliases.get(path, path))
