"""Tells a backup from a path that was named by mistake, and reads it.

A backup has no marker, and may be renamed or edited, so its name and its content are the evidence.
"""

import re
from pathlib import Path
from typing import NoReturn

from tools.board import storage
from tools.board.backup import backups, saves
from tools.common.errors import UserError
from tools.formats.user_files import ADDON_KINDS, kind_of

_DATE = re.compile(r"\d{4}-\d\d-\d\d_\d{6}")
_PUT_ASIDE = re.compile(r"(.+)-[0-9a-f]{8}(\.\w+)")  # as backups.put_aside() names them
_PROJECT = re.compile(
    r"(?i)\.git|\.venv|\.vscode|makefile|readme(\.\w+)?|pyproject\.toml|requirements\.txt"
    r"|package\.json|platformio\.ini|pymakr\.conf|cmakelists\.txt|cargo\.toml"
)
_CODE = (".py", ".mpy", ".ino", ".c", ".cpp", ".js")
_STOCK_BOOT = b"# This file is executed on every boot"  # MicroPython writes it on a new ESP32.


def read(path: Path, anyway: bool) -> dict[str, Path]:
    """Where each file or folder lies on the PC, by its path on the board."""
    try:
        if path.is_file():
            name = _put_aside_from(path)
            folder = name.rpartition("/")[0]
            return ({f"{folder}/": path.parent} if folder else {}) | {name: path}
        _check_no_game(path)
        if path.is_dir() and not anyway:
            _check_folder(path.resolve())
        return backups.list_tree(path)
    except OSError as error:
        raise UserError(f"{error.filename} cannot be read ({error.strerror}).") from error


def _check_no_game(folder: Path) -> None:
    for entry in folder.glob(f"{storage.HOME[1:]}/*"):
        if entry != folder / storage.OWNERS_MAIN[1:] and entry.name not in backups.LITTER:
            raise UserError(
                f"{folder} holds {entry.relative_to(folder)}, which only flash may write on a "
                f"board. Move it, or name a backup.{_suggest(None)}"
            )


def _put_aside_from(file: Path) -> str:
    if match := _PUT_ASIDE.fullmatch(file.name):
        name = match[1] + match[2]
        if name in ("main.py", "deck.json"):
            return name
        if match[2].lower() == ".txt":
            for kind in file.resolve().parent.name.removesuffix("s"), kind_of(file):
                if kind in ADDON_KINDS:
                    return f"{kind}s/{name}"
    raise UserError(
        f"{file} is not a backup, or a file that flash put aside, such as "
        f"{backups.FOLDER}/main-1a2b3c4d.py.{_suggest(_enclosing(file.resolve()))}"
    )


def _check_folder(folder: Path) -> None:
    entries = sorted(folder.iterdir())
    if folder.suffix == ".partial":
        _refuse(folder, "its copying was cut short")
    if _DATE.search(folder.name):
        return
    inner = [entry for entry in entries if entry.is_dir() and _DATE.search(entry.name)]
    aside = [entry for entry in entries if _PUT_ASIDE.fullmatch(entry.name)]
    has_saves = _has_saves(folder)
    if folder.name == backups.FOLDER or (inner and not has_saves):
        choices = backups.dated(folder) or inner or aside
        _refuse(folder, "it is where backups are kept", choices[-1] if choices else None)
    if aside and folder.name.removesuffix("s") in ADDON_KINDS:
        _refuse(folder, "it holds files that flash put aside, which go back one by one", aside[0])
    if has_saves or folder.parent.name == backups.FOLDER:
        return
    if whole := _enclosing(folder):
        _refuse(folder, "it is only a part of one", whole)
    if any(f"saves/{entry.name}" in saves.SLOTS for entry in entries):
        _refuse(folder, "its saves must be in a folder named saves, inside the one that you name")
    if folder.name.removesuffix("s") in ADDON_KINDS:
        _refuse(folder, f"{folder.name} go to a board with `flash --add`")
    for entry in entries:
        if entry.name == backups.FOLDER:
            _refuse(folder, f"it holds {backups.FOLDER}", *backups.dated(entry)[-1:])
        if _has_saves(entry):
            _refuse(folder, "it has one inside it", entry)
    if not _is_from_a_board(folder):
        _check_no_project(folder, entries)


def _check_no_project(folder: Path, entries: list[Path]) -> None:
    for entry in entries:
        if _PROJECT.fullmatch(entry.name):
            _refuse(folder, f"with its {entry.name}, it looks like a project")
    for file in folder.rglob("*"):
        if file.suffix in _CODE:
            _refuse(folder, f"it holds {file.relative_to(folder)}, and no saves or deck.json")


def _has_saves(folder: Path) -> bool:
    return any((folder / slot).is_file() for slot in saves.SLOTS)


def _is_from_a_board(folder: Path) -> bool:
    if any((folder / name).exists() for name in ("pyproject.toml", "Makefile")):
        return False  # A checkout may have a deck.json too.
    boot = folder / "boot.py"
    return (
        (folder / "deck.json").is_file()
        or (folder / storage.OWNERS_MAIN[1:]).is_file()
        or (boot.is_file() and boot.read_bytes().startswith(_STOCK_BOOT))
    )


def _enclosing(path: Path) -> Path | None:
    """The backup that the path lies in."""
    for folder in path.parents:
        is_kept = folder.parent.name == backups.FOLDER and not folder.name.endswith(".partial")
        if is_kept or _DATE.fullmatch(folder.name.removeprefix("replaced-")) or _has_saves(folder):
            return folder
    return None


def _suggest(meant: Path | None) -> str:
    meant = meant or next(reversed(backups.dated(Path.cwd() / backups.FOLDER)), None)
    return f" You probably meant {meant}" if meant else ""


def _refuse(folder: Path, why: str, meant: Path | None = None) -> NoReturn:
    raise UserError(
        f"{folder} does not look like a backup: {why}.{_suggest(meant)}\n"
        "Nothing was copied. If it does belong in the board's root as it is, add --anyway."
    )
