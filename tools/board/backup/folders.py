"""Writes and reads board-backups/, where the PC keeps copies of a board's files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from tools.board import storage
from tools.common.errors import UserError
from tools.common.files import replacing, walk
from tools.common.wording import command

# Contents by path from the board's root. A folder has no content, and its path ends in a slash.
Tree = dict[str, bytes]

FOLDER = "board-backups"
_LARGEST_FLASH = 32 << 20
DATE = "%Y-%m-%d_%H%M%S"
# File managers leave these in any folder. A Mac writes ._NAME on USB sticks and in .zip files.
_LITTER = (".DS_Store", "._*", "__MACOSX", "Thumbs.db", "desktop.ini")


def keep_file(name: str, data: bytes) -> None:
    """Save one file that is about to be replaced on the board, and say where."""
    print(f"The board has a {name} of its own. It is saved as {put_aside(name, data)}")


def put_aside(name: str, data: bytes) -> Path:
    # Named by its content, so that one backup never replaces another.
    plain, digest = Path.cwd() / FOLDER / name, storage.digest(data)
    while True:
        path = plain.with_stem(f"{plain.stem}-{digest[:8]}")
        with _saving(f"own {name}", path):
            if not path.exists():
                write_file(path, data)
                return path
            if path.read_bytes() == data:
                return path
        # The user has edited that copy, so it must stay. Try another name.
        digest = storage.digest(digest.encode())


def keep_tree(tree: Tree, prefix: str = "") -> Path:
    """Save files in a new dated folder, which gets its name only when it is complete."""
    # The names give the order, and a clock can go back: in another time zone, or in autumn.
    moment = max([datetime.now(), *_dated(prefix)])
    while True:
        folder = Path.cwd() / FOLDER / f"{prefix}{moment:{DATE}}"
        partial = folder.with_suffix(".partial")
        if not (folder.exists() or partial.exists()):
            break
        moment += timedelta(seconds=1)
    with _saving("files", folder):
        partial.mkdir(parents=True)
        for name, data in tree.items():
            if name.endswith("/"):
                (partial / name).mkdir(parents=True, exist_ok=True)
            else:
                if (partial / name).exists():  # To some PCs, A.py and a.py are one file.
                    raise FileExistsError(f"{name} differs from another name only in case")
                write_file(partial / name, data)
        partial.rename(folder)
    return folder


def newest() -> Path | None:
    backups = _dated("")
    return backups[max(backups)] if backups else None


def _dated(prefix: str) -> dict[datetime, Path]:
    folder, found = Path.cwd() / FOLDER, {}
    for entry in folder.iterdir() if folder.is_dir() else ():  # glob hides a lack of permission
        with suppress(ValueError):
            found[datetime.strptime(entry.name, prefix + DATE)] = entry
    return found


def list_tree(folder: Path) -> dict[str, Path]:
    """Everything beneath a folder, named as in a Tree."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Name one that {command('backup')} made.")
    paths = {}
    for path in walk(folder, hidden=True):
        name = path.relative_to(folder)
        if any(part.match(litter) for part in (name, *name.parents) for litter in _LITTER):
            print(f"Leaving out {path}: a file manager made it.")
        elif path.is_dir() and path.is_symlink():
            print(f"Leaving out {path}: it is a link to a folder.")
        else:
            paths[name.as_posix() + "/" * path.is_dir()] = path
    if not paths:
        raise UserError(f"{folder} is empty. Name a folder that {command('backup')} made.")
    return paths


def read_files(paths: dict[str, Path]) -> Tree:
    if sum(path.stat().st_size for path in paths.values()) > _LARGEST_FLASH:
        raise UserError(f"That is more than a board holds. Name what {command('backup')} made.")
    return {name: b"" if path.is_dir() else path.read_bytes() for name, path in paths.items()}


@contextmanager
def _saving(what: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"The board's {what} could not be saved as {path} ({error}), so the board keeps what "
            "it had. Run the command from a folder that you can write to."
        ) from error


def write_file(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, and is on the disk when this returns."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
