"""Writes and reads board-backups/, where the PC keeps copies of a board's files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path

from tools.board.connection import call
from tools.board.link import Link
from tools.common.errors import UserError
from tools.common.files import replacing, walk
from tools.common.wording import PROGRAM, THROUGH_MAKE, command
from tools.formats.backup_folder import BOARD_ID_FILE, FOLDER, board_of

# Contents by path from the board's root. A folder has no content, and its path ends in a slash.
Tree = dict[str, bytes]

REPLACED = "replaced-"  # begins the name of a folder of files that a command put aside
_LARGEST_FLASH = 32 << 20
DATE = "%Y-%m-%d_%H%M%S"
# File managers leave these in any folder. A Mac writes ._NAME on USB sticks and in .zip files.
_LITTER = (".DS_Store", "._*", "__MACOSX", "Thumbs.db", "desktop.ini")


def private_folder() -> Path:
    """Makes board-backups/, and closes it to git and other users: a board may hold passwords."""
    folder = Path.cwd() / FOLDER
    folder.mkdir(0o700, exist_ok=True)
    _restrict(folder, 0o700)  # An earlier release may have made it.
    if not (folder / ".gitignore").exists():
        write_file(folder / ".gitignore", b"*\n")
    return folder


def put_aside(board: Link, replaced: Tree) -> None:
    """Saves the files that a command is about to replace or remove, and says where."""
    if replaced:
        folder = keep_tree(replaced, board_id(board), REPLACED)
        for name in replaced:
            print(f"The board's {name} is saved as {folder / name}")


def board_id(board: Link) -> str:
    return str(call(board, "board_id"))


def keep_tree(tree: Tree, from_board: str, prefix: str = "") -> Path:
    """Save files in a new dated folder, which gets its name only when it is complete."""
    with _saving():
        # The names give the order, and a clock can go back: in another time zone, or in autumn.
        moment = max([datetime.now(), *_dated(prefix)])
        parent = private_folder()
        while True:
            folder = parent / f"{prefix}{moment:{DATE}}"
            partial = folder.with_suffix(".partial")
            if not (folder.exists() or partial.exists()):
                break
            moment += timedelta(seconds=1)
        partial.mkdir(0o700)
        for name, data in (tree | {BOARD_ID_FILE: f"{from_board}\n".encode()}).items():
            if name.endswith("/"):
                (partial / name).mkdir(parents=True, exist_ok=True)
            else:
                if (partial / name).exists():  # To some PCs, A.py and a.py are one file.
                    raise FileExistsError(f"{name} differs from another name only in case")
                write_file(partial / name, data)
        partial.rename(folder)
    return folder


def newest_by_board() -> dict[str | None, Path]:
    """Each board's newest backup. Under None is the newest that does not name its board."""
    return {board_of(folder): folder for folder in oldest_first("")}


def oldest_first(prefix: str) -> list[Path]:
    return [folder for _, folder in sorted(_dated(prefix).items())]


def restore_command(source: Path) -> str:
    return f'make restore FROM="{source}"' if THROUGH_MAKE else f'{PROGRAM} restore "{source}"'


def _dated(prefix: str) -> dict[datetime, Path]:
    folder, found = Path.cwd() / FOLDER, {}
    if folder.is_dir():
        for entry in folder.iterdir():  # glob hides a lack of permission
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
        elif name != Path(BOARD_ID_FILE):
            paths[name.as_posix() + "/" * path.is_dir()] = path
    if not paths:
        raise UserError(f"{folder} is empty. Name a folder that {command('backup')} made.")
    return paths


def read_files(paths: dict[str, Path]) -> Tree:
    if sum(path.stat().st_size for path in paths.values()) > _LARGEST_FLASH:
        raise UserError(f"That is more than a board holds. Name what {command('backup')} made.")
    return {name: b"" if path.is_dir() else path.read_bytes() for name, path in paths.items()}


@contextmanager
def _saving() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(
            f"The board's files could not be saved in {Path.cwd() / FOLDER} ({error}), so the "
            "board keeps what it had. Run the command from a folder that you can write to."
        ) from error


def write_file(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, for its owner alone, and is on the disk on return."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    _restrict(path, 0o600)


def _restrict(path: Path, mode: int) -> None:
    with suppress(OSError):  # Some drives, such as a USB stick with FAT, have no permissions.
        path.chmod(mode)
