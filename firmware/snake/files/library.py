"""Finds levels and skins: the game's own, and the player's in /levels and /skins."""

import os

from snake.files import FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    T = TypeVar("T")

_GAME_FOLDER = __file__[: __file__.rindex("snake/files/")]


def find(kind: str) -> dict[str, str]:
    """Each file's path, by its name. A player's file replaces the game's of the same name."""
    paths = {}
    for folder in (_GAME_FOLDER + kind, "/" + kind):
        try:
            files = os.listdir(folder)
        except OSError:
            continue
        for file in files:
            if file.lower().endswith(".txt") and not file.startswith("."):
                paths[file[:-4].lower()] = f"{folder}/{file}"
    return paths


def load(path: str, name: str, read: "Callable[[str, str], T]") -> "T | None":
    """A bad file is reported on the console, and gives None."""
    try:
        with open(path) as file:
            return read(file.read(), name)
    except (FileError, OSError) as error:
        print(f"Skipping {path}: {error}")
        return None
