"""Finds levels and skins: the game's own, and the player's in /levels and /skins."""

import os

from snake.files import MAX_BYTES, TOO_BIG, FileError
from snake.flash import MISSING, read, retry, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

MAX_FILES = 50  # of the player's, in each folder
_BUILT_IN_FILES = 12
_GAME_FOLDER = __file__[: __file__.rindex("snake/files/")]


class Library:
    def __init__(self, kind: str) -> None:
        self._kind = kind
        # These never change, so they are listed once, and kept as one string to save heap.
        # Where firmware/ was copied to / as it is, the player's files are among them.
        files = retry(_list, _GAME_FOLDER + kind, MAX_FILES + _BUILT_IN_FILES, ())
        self._built_in = "/".join(files)

    def find(self) -> dict[str, str]:
        """Each file's path, by its name. A player's file replaces the game's of the same name."""
        built_in = self._built_in.split("/") if self._built_in else []
        paths = {file[:-4].lower(): f"{_GAME_FOLDER}{self._kind}/{file}" for file in built_in}
        for file in retry(_list, "/" + self._kind, MAX_FILES, built_in):
            paths[file[:-4].lower()] = f"/{self._kind}/{file}"
        return paths


def load(path: str, name: str, parse: "Callable[[bytes, str], T]") -> "T | None":
    """A bad file is reported on the console, and gives None. Any other trouble is raised."""
    size = retry(size_of, path)
    try:
        if size and size > MAX_BYTES:
            raise FileError(TOO_BIG)
        return parse(retry(read, path, size), name)
    except FileError as error:
        print(f"Skipping {path}: {error}")
        return None


def _list(folder: str, most: int, uncounted: "list[str]") -> list[str]:
    files = []
    try:
        for entry in os.ilistdir(folder):
            file = entry[0]
            if file.lower().endswith(".txt") and not file.startswith("."):
                most -= file not in uncounted
                if most < 0:
                    print(f"Skipping the rest of {folder}: over {MAX_FILES} files")
                    break
                files.append(file)
    except OSError as error:
        if error.errno not in MISSING:  # most players have no such folder
            raise
    return files
