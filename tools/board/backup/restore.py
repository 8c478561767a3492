"""Copies a backup to a board, after checking it and saving what it replaces."""

import re
import sys
from pathlib import Path

from tools.board import storage
from tools.board.backup import folders, saves
from tools.board.backup.folders import Tree
from tools.board.chips import chip_of
from tools.board.connection import call, visit
from tools.board.install import addons, lib_deck
from tools.board.link import Link
from tools.common.errors import UserError
from tools.common.wording import command
from tools.formats.user_files import ADDON_KINDS, SUFFIXES, kind_of, read_addon, read_deck_file

_DATED = re.compile(r"\d{4}-\d\d-\d\d_\d{6}")
_PUT_ASIDE = re.compile(r"(.+)-[0-9a-f]{8}(\.\w+)")  # as folders.put_aside() names them
_STOCK_BOOT = b"# This file is executed on every boot"  # MicroPython writes it on a new ESP32.


def restore(source: Path | None, port: str | None, anyway: bool) -> None:
    if not (source := source or folders.newest()):
        raise UserError(
            f"There is no backup in {Path.cwd() / folders.FOLDER}. Make one with "
            f"{command('backup')}, or name a folder (FROM=... for make)."
        )
    paths = list_source(source, anyway)
    tree = _without_bad_saves(folders.read_files(paths), paths, anyway)
    print(f"Restoring {source}", flush=True)
    with visit(port) as board:
        if "deck.json" in tree:
            _check_deck_file(paths["deck.json"], chip_of(board))
        present = set(call(board, "tree", ""))
        steps, replaced = _plan(board, tree, present)
        _check_addons(steps, paths, set() if anyway else set(replaced))
        missing = [f"/{name[:-1]}" for name in tree if name[-1] == "/" and name not in present]
        if steps or missing:
            storage.check_space(board, [data for _, data in steps if data], len(missing) + 1)
        if storage.is_launcher(replaced.get("main.py")):
            del replaced["main.py"]
            print("The backup's main.py will start in place of the game, until the next flash.")
        if storage.digest(replaced.get(lib_deck.PATH[1:], b"")) in lib_deck.DIGESTS:
            del replaced[lib_deck.PATH[1:]]
        if replaced:
            print(f"What it replaces is saved in {folders.keep_tree(replaced, 'replaced-')}")
        board.state = "Each file and save is the old or the new. Run again to finish."
        call(board, "make_folders", missing)
        _apply(board, steps)
        board.state = "The backup is restored."
    print("The backup is restored. The board is restarting.")


def list_source(source: Path, anyway: bool) -> dict[str, Path]:
    """Where each file or folder lies on the PC, by its path on the board."""
    if source.is_file():
        if not (name := _put_aside_from(source)):
            raise _not_a_backup(source, "A single file must be one that flash put aside.")
        folder = name.rpartition("/")[0]
        return ({f"{folder}/": source.parent} if folder else {}) | {name: source}
    if source.is_dir() and not (anyway or _is_backup(source.resolve())):
        raise _not_a_backup(source, "If it belongs in the board's root as it is, add --anyway.")
    paths = folders.list_tree(source)
    for name in paths:
        if storage.is_game_file(f"/{name}") and not name.endswith("/"):
            raise UserError(f"{source} holds {name}, which only flash may write. Move it out.")
    return paths


def _put_aside_from(file: Path) -> str | None:
    """The path on the board of a file such as board-backups/main-1a2b3c4d.py."""
    if match := _PUT_ASIDE.fullmatch(file.name):
        name = match[1] + match[2]
        if addons.kind_at(path := f"{file.resolve().parent.name}/{name}"):
            return path
        if name in ("main.py", "deck.json"):
            return name
        if match[2].lower() in SUFFIXES.values():
            path = f"{kind_of(file)}s/{name}"
            return path if addons.kind_at(path) else None
    return None


def _is_backup(folder: Path) -> bool:
    """A backup has no marker and may be renamed, so this goes by its name and its content."""
    if folder.suffix == ".partial" or folder.name.removesuffix("s") in ADDON_KINDS:
        return False
    if _DATED.search(folder.name) or folder.parent.name == folders.FOLDER:
        return True
    if any((folder / name).is_file() for name in (*saves.SLOTS, storage.OWNERS_MAIN[1:])):
        return True
    if any((folder / name).exists() for name in ("pyproject.toml", "Makefile", folders.FOLDER)):
        return False  # A project may have a deck.json too.
    boot = folder / "boot.py"
    has_stock_boot = boot.is_file() and boot.read_bytes().startswith(_STOCK_BOOT)
    return has_stock_boot or (folder / "deck.json").is_file()


def _not_a_backup(path: Path, advice: str) -> UserError:
    newest = f"\nThe newest backup is {folder}" if (folder := folders.newest()) else ""
    return UserError(f"{path} does not look like a backup. Nothing was copied. {advice}{newest}")


def _without_bad_saves(tree: Tree, paths: dict[str, Path], anyway: bool) -> Tree:
    faults = {name: saves.fault(name, tree[name]) for name in tree if name in saves.SLOTS}
    bad = {name: f"{paths[name]} {fault}." for name, fault in faults.items() if fault}
    if refused := [
        bad[name] for name in bad if not (anyway or saves.is_unfinished_write(name, tree))
    ]:
        cure = "Nothing was copied. Put back the originals, or add --anyway to leave these out."
        raise UserError("\n".join([*refused, cure]))
    for fault in bad.values():
        print(f"warning: {fault} It is left out.", file=sys.stderr)
    return {name: data for name, data in tree.items() if name not in bad}


def _check_deck_file(path: Path, chip: str) -> None:
    try:
        read_deck_file(path, chip)
    except UserError as error:
        raise UserError(f"{error}\nMend that file or remove it, and run again.") from error


def _check_addons(steps: list[saves.Step], paths: dict[str, Path], protected: set[str]) -> None:
    """A bad level, skin or game does no harm, so it is refused only if it would replace a file."""
    faults = []
    sources = {name.lower(): path for name, path in paths.items()} | paths
    for name, _ in steps:
        if kind := addons.kind_at(name):
            try:
                read_addon(sources.get(name) or sources[name.lower()], kind, quiet=True)
            except UserError as error:
                if name in protected:
                    faults.append(f"{error}\nIt would replace the board's /{name}.")
                else:
                    result = "may not start" if kind == "game" else "will skip"
                    print(f"warning: {error}\nThe game {result} that file.", file=sys.stderr)
    if faults:
        cure = "Nothing was copied. Mend or remove these files, or add --anyway."
        raise UserError("\n".join([*faults, cure]))


def _plan(board: Link, tree: Tree, present: set[str]) -> tuple[list[saves.Step], Tree]:
    """What must change on the board, in order, and the files that this replaces."""
    # To the game, Maze.txt and maze.txt are one level.
    spelling = {name.lower(): name for name in present - tree.keys() if addons.kind_at(name)}
    steps: list[saves.Step] = []
    for name, data in tree.items():
        is_folder = name.endswith("/")
        if (name[:-1] if is_folder else f"{name}/") in present:
            raise UserError(
                f"{name.rstrip('/')} is a file on one side and a folder on the other. Rename it "
                "in the backup or on the board."
            )
        if not is_folder and name not in saves.SLOTS:
            path = name if name in present else spelling.pop(name.lower(), name)
            if path not in present or call(board, "digest", f"/{path}") != storage.digest(data):
                steps.append((path, data))
    # Last, so that a cut never leaves a program starting without the files that it imports.
    steps.sort(key=lambda step: step[0] in ("boot.py", "main.py"))
    replaced = _read(board, present & dict(steps).keys())

    slots = _read(board, present & saves.SLOTS.keys())
    save_steps = saves.plan(tree, slots)
    # Both slots are kept, or restoring the copy could put the older one in force.
    changed = {saves.SLOTS[name] for name, _ in save_steps}
    replaced |= {name: data for name, data in slots.items() if saves.SLOTS[name] in changed}
    return save_steps + steps, replaced


def _read(board: Link, names: set[str]) -> Tree:
    return {name: storage.read_existing(board, f"/{name}") for name in sorted(names)}


def _apply(board: Link, steps: list[saves.Step]) -> None:
    for count, (name, data) in enumerate(steps, 1):
        print(
            f"{'Removing' if data is None else 'Sending'} {count}/{len(steps)} {name}", flush=True
        )
        if data is None:
            call(board, "remove", f"/{name}")
        else:
            storage.replace(board, f"/{name}", data)
