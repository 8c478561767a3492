"""Finds the game's levels and skins, and the player's in /levels and /skins."""

import os

from deck import FILE_MISSING
from snake.files import MAX_BYTES, TOO_BIG, FileError
from snake.fs import read, retry, size_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TypeVar

    T = TypeVar("T")

MAX_FILES = 50  # of the player's, in each folder
_GAME_FOLDER = __file__[: __file__.rindex("snake/files/")]
# Where firmware/ was copied to / as it is, the game's twelve levels lie among the player's.
_SHARED = not _GAME_FOLDER.strip("/")
_SHIPPED = (  # one string takes far less heap than twelve
    "01-garden 02-islands 03-lanes 04-portals 05-arena 06-slalom 07-cross 08-rooms 09-waves "
    "10-city 11-spiral 12-castle"
)
_MOST_IN_A_FOLDER = MAX_FILES + (len(_SHIPPED.split()) if _SHARED else 0)


def find(kind: str) -> dict[str, str]:
    """Each file's path, by its name. A player's file replaces the game's of the same name."""
    return dict(_files(kind))


def numbered(kind: str, number: int, or_last: bool) -> tuple[int, str, str]:
    """The number, name and path of one file in the order of names, from 1. Past the end, none."""
    paths = find(kind)
    number = min(number, len(paths)) if or_last else number
    names = sorted(paths)
    name = names[number - 1] if 0 < number <= len(names) else ""
    path = paths.get(name, "")
    # The reader needs this room next, and a stale pointer on the stack could keep both alive.
    paths.clear()
    names.clear()
    return number, name, path


def number_of(kind: str, name: str) -> int:
    """Its place in the order of names, from 1."""
    return 1 + len({other for other, _path in _files(kind) if other < name})


def path_of(kind: str, name: str) -> str:
    """As find() would give it, or "", without the memory for all the others."""
    paths = [path for other, path in _files(kind) if other == name]
    return paths[-1] if paths else ""


def own_levels() -> "Iterator[str]":
    """The names of the player's, as they are found."""
    for name, _path in _files("levels", ("/",)):
        if not (_SHARED and name in _SHIPPED.split()):
            yield name


def name_after(kind: str, name: str) -> str:
    """The next in the alphabet, or else the first."""
    names = (other for other, _path in _files(kind))
    return min(names, key=lambda other: (other <= name, other), default=name)


def load(path: str, name: str, parse: "Callable[[bytes, str], T]") -> "T | None":
    """A bad file is reported on the console, and gives None. Any other trouble is raised."""
    size = retry(size_of, path)
    try:
        if size and size > MAX_BYTES:
            raise FileError(TOO_BIG)
        return parse(retry(read, path, size), name)
    except FileError as error:
        print(f"Skipping {path}: {error}. `matrixdeck-snake check` gives advice.")
        return None


def _files(kind: str, roots: tuple[str, ...] = (_GAME_FOLDER, "/")) -> "Iterator[tuple[str, str]]":
    for root in roots:
        folder, count = root + kind, 0
        for entry in entries(folder):
            name = entry.lower()
            if name.endswith(".txt"):
                count += 1
                if count > _MOST_IN_A_FOLDER:
                    print(f"Skipping the rest of {folder}: over {MAX_FILES} files")
                    break
                yield name[:-4], f"{folder}/{entry}"


def entries(folder: str) -> "Iterator[str]":
    """The names in it that are not hidden."""
    try:
        for entry in os.ilistdir(folder):
            if not entry[0].startswith("."):
                yield entry[0]
    except OSError as error:
        if error.errno not in FILE_MISSING:  # most players have no such folder
            raise
