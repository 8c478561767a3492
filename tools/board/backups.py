"""The copies of a board's files that are kept on the PC, in board-backups/."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from tools.board.storage import digest
from tools.errors import UserError
from tools.wording import command

# Contents by path from the board's root. A folder has no content, and its path ends in a slash.
Tree = dict[str, bytes]

_FOLDER = "board-backups"
_DATE = "%Y-%m-%d_%H%M%S"
_DATED = "????-??-??_??????"
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # File managers leave these in any folder.


def keep_file(name: str, data: bytes) -> None:
    """Save one file that is about to be replaced on the board, and say where."""
    # Named by its content, so that one backup never replaces another.
    path = Path.cwd() / _FOLDER / name
    path = path.with_stem(f"{path.stem}-{digest(data)[:8]}")
    with _saving(f"own {name}", path):
        _write(path, data, "wb")
    print(f"The board has a {name} of its own. It is saved as {path}")


def keep_tree(tree: Tree, prefix: str = "") -> Path:
    """Save files in a new dated folder, which gets its name only when it is complete."""
    moment = datetime.now()
    while True:
        folder = Path.cwd() / _FOLDER / f"{prefix}{moment:{_DATE}}"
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
                _write(partial / name, data, "xb")  # To some PCs, A.py and a.py are one file.
        partial.rename(folder)
    return folder


def newest() -> Path:
    folders = sorted((Path.cwd() / _FOLDER).glob(_DATED))
    if not folders:
        raise UserError(
            f"There is no backup in {Path.cwd() / _FOLDER}. Make one with {command('backup')}, "
            "or name a folder (FROM=... for make)."
        )
    return folders[-1]


def read_tree(folder: Path) -> Tree:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Name one that {command('backup')} made.")
    tree = {}
    try:
        for path in sorted(folder.rglob("*")):
            name = path.relative_to(folder).as_posix()
            if path.is_dir():
                tree[f"{name}/"] = b""
            elif path.name not in _LITTER:
                tree[name] = path.read_bytes()
    except OSError as error:
        raise UserError(f"{error.filename} cannot be read ({error.strerror}).") from error
    if not tree:
        raise UserError(f"{folder} is empty. Name a folder that {command('backup')} made.")
    return tree


@contextmanager
def _saving(what: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"The board's {what} could not be saved as {path} ({error}), so the board keeps what "
            "it had. Run the command from a folder that you can write to."
        ) from error


def _write(path: Path, data: bytes, mode: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
