"""The board's files as a user's code finds them."""

import io
import posixpath
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import IO, Any, Protocol

from host_sim.cpython.filesystem import FILE, AliasedFileSystem

_CONFIG = "/deck.json"
_SETTINGS = ("settings.0", "settings.1")
BESIDE = "/remote"  # the folder of a game that is one file, for the modules beside it


class GameOnPC(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def source(self) -> Path:
        """The file or the folder."""

    @property
    def files(self) -> dict[str, bytes]:
        """By path in /games."""

    @property
    def board_path(self) -> str: ...


def save_path(name: str) -> str:
    """Where that game's deck.save() writes, from the board's root."""
    return f"saves/{name}.json"


class Flash(AliasedFileSystem):
    """It has the simulated board's deck.json, and takes relative paths from the start."""

    def __init__(self, root: Path, firmware: Path, config: bytes, aliases: dict[str, str]) -> None:
        super().__init__(root, firmware, aliases)
        self._config = config
        self._sources: dict[str, Path] = {}  # where the user edits what is mounted
        self._kept_in: Path | None = None
        self.looked_for: set[Path] = set()  # those of the user's files, even if they are missing
        self.reset()

    def reset(self) -> None:
        self._working_folder = "/"

    def add_game(self, game: GameOnPC) -> None:
        """The board gets a copy, so that the game cannot write among the user's own files."""
        copy = Path(tempfile.mkdtemp(prefix="matrixdeck-"))
        weakref.finalize(self, shutil.rmtree, copy, ignore_errors=True)
        for name, data in game.files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(data)
        self._mounts[game.board_path] = copy / posixpath.basename(game.board_path)
        self._sources[game.board_path] = game.source
        if game.board_path.endswith(".py"):
            self._mounts[BESIDE] = self._sources[BESIDE] = game.source.parent
        self.reads.not_the_boards = tuple(self._sources)

    def keep_save_in(self, folder: Path, game_name: str) -> None:
        """Has that game's save, and the player's settings, be those of the board in `folder`."""
        self._kept_in = folder / "saves"
        save = posixpath.basename(save_path(game_name))
        for name in (save, f"{save}.new", *_SETTINGS):
            self._mounts[f"/saves/{name}"] = self._kept_in / name

    def source_of(self, path: str) -> Path | None:
        """The user's own file on the PC, if this path on the board stands for one."""
        for place, source in self._sources.items():
            if f"{path}/".startswith(f"{place}/"):
                return source / path.removeprefix(place).lstrip("/")
        return None

    def open(
        self, path: str, mode: str = "r", buffering: int = -1, encoding: str | None = None
    ) -> IO[Any]:
        """MicroPython, too, takes the last two and ignores them."""
        if self._absolute(path) == _CONFIG and not mode.strip("rbt"):
            return io.BytesIO(self._config) if "b" in mode else io.StringIO(self._config.decode())
        return super().open(path, mode)

    def stat(self, path: str) -> tuple[int, ...]:
        if self._absolute(path) == _CONFIG:
            return (FILE, 0, 0, 0, 0, 0, len(self._config), 0, 0, 0)
        return super().stat(path)

    def _on_host(self, path: str) -> Path:
        source = self.source_of(path)
        if source and not source.is_dir():
            self.looked_for.add(source)
        return super()._on_host(path)

    def _to_change(self, path: str) -> Path:
        if f"{path}/".startswith(f"{BESIDE}/"):
            raise ValueError(f"{path} is on the PC, and can only be read")
        file = super()._to_change(path)
        if file.parent == self._kept_in:
            file.parent.mkdir(parents=True, exist_ok=True)
        return file
