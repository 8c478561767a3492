"""Finds levels and skins: the game's own, and the player's in /levels and /skins."""

import os

from snake.files import MAX_BYTES, TOO_BIG, FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

MAX_FILES = 50  # in each folder
_GAME_FOLDER = __file__[: __file__.rindex("snake/files/")]


def find(kind: str) -> dict[str, str]:
    """Each file's path, by its name. A player's file replaces the game's of the same name."""
    paths = _list(_GAME_FOLDER + kind)
    paths.update(_list("/" + kind))
    return paths


def load(path: str, name: str, read: "Callable[[bytes, str], T]") -> "T | None":
    """A bad file is reported on the console, and gives None."""
    try:
        if os.stat(path)[6] > MAX_BYTES:
            raise FileError(TOO_BIG)
        with open(path, "rb") as file:
            return read(file.read(), name)
    except FileError as error:
        print(f"Skipping {path}: {error}")
    except OSError as error:
        print(f"Skipping {path}: it cannot be read ({error}); copy it to the board again")
    except MemoryError:
        print(f"Skipping {path}: there is no memory to read it; restart, or shorten its lines")
    return None


def _list(folder: str) -> dict[str, str]:
    paths: dict[str, str] = {}
    try:
        for entry in os.ilistdir(folder):
            file = entry[0]
            if file.lower().endswith(".txt") and not file.startswith("."):
                if len(paths) == MAX_FILES:
                    print(f"Skipping the rest of {folder}: over {MAX_FILES} files; remove some")
                    break
                paths[file[:-4].lower()] = f"{folder}/{file}"
    except OSError:
        pass  # most players have no such folder
    return paths
