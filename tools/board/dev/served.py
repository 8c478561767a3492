"""The files that `dev` serves to scripts/remote.py, by their paths on the board."""

import codecs
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from tools.board import build
from tools.board.connection import ON_BOARD
from tools.common.errors import UserError
from tools.formats.user_files import Addon

# No import can name these, so they hide none of the board's own modules.
FIRMWARE_MOUNT = "/pc-firmware"
PROGRAM_MOUNT = "/pc-program"
_HELPERS = ("dev_program.py", "dev_trial.py")
_FOLDER = -1


class Served:
    """For one run. A file is read once, so that it keeps the size that the board was told."""

    def __init__(
        self,
        program: Path | None,
        trials: list[Addon],
        as_bytecode: bool,
        on_read: Callable[[Path], None],
    ) -> None:
        self.program = program
        self.trials = trials
        self._on_read = on_read  # for each file that the board takes from the program's folder
        self._files = {f"/{trial.board_path}": trial.data for trial in trials}
        self._listings: dict[str, bytes] = {}
        helpers = {name: (ON_BOARD / name).read_bytes() for name in _HELPERS}
        for name, data in (build.read_files(build.FIRMWARE) | helpers).items():
            if as_bytecode and build.is_module(name) and (code := _bytecode(name, data)):
                name, data = name.removesuffix(".py") + ".mpy", code
            self._files[f"{FIRMWARE_MOUNT}/{name}"] = data
        if program:
            self._files[f"{PROGRAM_MOUNT}/{program.name}"] = _source(program)

    def read(self, path: str) -> bytes:
        if path.endswith("/"):
            if path not in self._listings:
                entries = sorted(self._entries(path).items())
                self._listings[path] = "".join(f"\n{n}\t{size}" for n, size in entries).encode()
            return self._listings[path]
        if source := self.beside_program(path):
            self._on_read(source)
        return self._files.get(path, b"")

    def beside_program(self, path: str) -> Path | None:
        """Where a path on the board lies on the PC, if that is in the program's folder."""
        parts = PurePosixPath(path).parts
        if self.program and path.startswith(f"{PROGRAM_MOUNT}/") and ".." not in parts:
            return self.program.parent.joinpath(*parts[2:])
        return None

    def _entries(self, folder: str) -> dict[str, int]:
        entries = {}
        if source := self.beside_program(folder):
            for entry in source.glob("*"):
                with suppress(OSError):
                    if entry.suffix in (".py", ".mpy") and entry.stem.isidentifier():
                        self._files.setdefault(folder + entry.name, _source(entry))
                    elif entry.name.isidentifier() and any(entry.glob("*.py")):
                        entries[entry.name] = _FOLDER
        for path, data in self._files.items():
            if path.startswith(folder):
                name, deeper, _ = path.removeprefix(folder).partition("/")
                entries[name] = _FOLDER if deeper else len(data)
        return entries


def _source(path: Path) -> bytes:
    return path.read_bytes().removeprefix(codecs.BOM_UTF8)  # MicroPython takes it for a name.


@lru_cache(maxsize=512)
def _bytecode(name: str, source: bytes) -> bytes | None:
    """None if it does not compile. The board then gets the source, and names the line."""
    try:
        return build.bytecode(name, source)
    except UserError:
        return None
