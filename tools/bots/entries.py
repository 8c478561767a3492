"""Sorts what a folder holds into bots, and entries that are left out for a reason."""

import os
from pathlib import Path
from typing import NamedTuple

from tools.bots.source import MAIN_FILES, why_not_a_bot
from tools.formats import backup_folder

_DEEPEST = 4  # folders; unpacking an archive adds one or two
_ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
_NOT_PYTHON = "it is not a .py file"
_HIDDEN = "its name starts with . or __"


class Entry(NamedTuple):
    path: Path
    reason: str | None = None  # why it is not entered; None for a bot


def find_entries(folder: Path) -> list[Entry]:
    """Accounts for everything in the folder. It runs nothing."""
    entries = []
    for path in sorted(folder.iterdir()):
        entries += _examine(path, depth=1)
    return entries


def _examine(path: Path, depth: int) -> list[Entry]:
    if path.name.startswith((".", "__")):
        return [Entry(path, _HIDDEN)]
    if not os.path.isdir(path):
        return [Entry(path, _why_not_entered(path))]
    if os.path.exists(path / "pyvenv.cfg") or path.name in ("site-packages", "node_modules"):
        return [Entry(path, "it holds installed packages")]
    if path.name == backup_folder.FOLDER or backup_folder.is_backup(path):
        return [Entry(path, "it is taken for a board's backup. Name it in the command to enter it")]
    if path.parent.resolve().is_relative_to(path.resolve()):
        return [Entry(path, "it is a link to a folder that holds it")]
    if depth > _DEEPEST:
        return [Entry(path, "it lies too deep. Name it in the command")]
    try:
        return _examine_subfolder(path, depth)
    except OSError as error:
        return [Entry(path, f"it cannot be read: {error.strerror}")]


def _examine_subfolder(folder: Path, depth: int) -> list[Entry]:
    """A subfolder is someone's project, so its data and notes need no mention."""
    entries = []
    for path in sorted(folder.iterdir()):
        entries += _examine(path, depth + 1)
    entries = [entry for entry in entries if entry.reason not in (_NOT_PYTHON, _HIDDEN)]
    if not entries:
        return [Entry(folder, "it holds no .py file")]

    bots = [path for path, reason in entries if not reason and path.parent == folder]
    if not bots:
        return entries
    chosen = [path for path in bots if path.name in MAIN_FILES][:1] or bots
    helper = f"it is taken for a helper of {chosen[0]}"
    return [Entry(path, None if path in chosen else reason or helper) for path, reason in entries]


def _why_not_entered(file: Path) -> str | None:
    suffixes = [suffix.lower() for suffix in file.suffixes]
    if not os.path.isfile(file):
        return "it is not a plain file, or is a broken link"
    if file.suffix.lower() == ".py":
        return why_not_a_bot(file)
    if file.suffix.lower() in _ARCHIVES:
        return "it is an archive. Unpack it"
    if {".py", ".pyw", ".ipynb"}.intersection(suffixes):
        return "its name does not end in .py. Save it as a .py file"
    return _NOT_PYTHON
