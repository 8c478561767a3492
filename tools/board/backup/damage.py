"""Decides which files of a backup are damaged, so that none replaces a file on the board."""

import json
import re
import sys
from pathlib import Path

from tools.board.backup import games, saves
from tools.board.backup.folders import Tree
from tools.board.install import addons
from tools.common.errors import UserError
from tools.formats import game_file
from tools.formats.user_files import read_addon

_GAMES_SAVE = re.compile(r"saves/[^/]+\.json")


def without_damaged_files(
    steps: list[saves.Step], replaced: Tree, paths: dict[str, Path]
) -> tuple[list[saves.Step], list[str]]:
    """The steps that may be taken, and why each of the others may not.

    A damaged file that replaces nothing is copied: it may be the owner's unfinished work.
    """
    sources = {name.lower(): path for name, path in paths.items()} | paths
    allowed, faults = [], []
    for name, data in steps:
        fault = None
        if data is not None and name not in saves.SLOTS:
            fault = _fault(name, data, sources.get(name) or sources[name.lower()])
        if fault and name in replaced:
            faults.append(f"{fault}\nThe board keeps its /{name}.")
            continue
        if fault:
            print(f"warning: {fault}", file=sys.stderr)
        allowed.append((name, data))
    return allowed, faults


def without_damaged_saves(
    backup: Tree, slots_on_board: Tree, paths: dict[str, Path]
) -> tuple[Tree, list[str]]:
    """The backup without the slots that must not be put in force, and what is wrong with them."""
    left_out, faults = set(), []
    for name in sorted(backup.keys() & saves.SLOTS.keys()):
        fault = saves.fault(name, backup[name])
        if not fault:
            continue
        left_out.add(name)
        if saves.is_unfinished_write(name, backup):
            print(f"Leaving out {paths[name]}: it is a write that was cut short.")
            continue
        faults.append(f"{paths[name]} {fault}.")
        if saves.has_save(name, slots_on_board):  # The backup's other slot may be a stale one.
            left_out |= {slot for slot, save in saves.SLOTS.items() if save == saves.SLOTS[name]}
    return {name: data for name, data in backup.items() if name not in left_out}, faults


def _fault(name: str, data: bytes, path: Path) -> str | None:
    kind = addons.kind_at(name)
    if kind == "game":
        if fault := games.file_fault(data):
            return f"{path}: {fault}."
    elif kind:
        try:
            read_addon(path, kind, quiet=True)
        except UserError as error:
            return str(error)
    elif _GAMES_SAVE.fullmatch(name) and not _is_json_object(data):
        return f"{path} is damaged, so its game would ignore it."
    elif name.endswith(".py") and (fault := game_file.compiler_refusal(data)):
        return f"{path}: {fault}."
    return None


def _is_json_object(data: bytes) -> bool:
    try:
        return isinstance(json.loads(data), dict)
    except (ValueError, RecursionError):
        return False
