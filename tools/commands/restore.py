"""Copy a backup, or one file that flash put aside, to a board.

The backup's saves become the ones in force. Whatever that replaces is first copied to
board-backups/replaced-DATE, so restoring that folder brings it back.
"""

import argparse
import sys
from pathlib import Path

from mpremote.transport_serial import SerialTransport

from tools.board import storage
from tools.board.backup import backup_source, backups, saves
from tools.board.backup.backups import Tree
from tools.board.connection import call, chip_of, visit
from tools.board.install import addons, lib_deck
from tools.board.ports import add_port_argument
from tools.common.errors import UserError
from tools.formats.user_files import read_addon, read_deck_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="the backup, or a file that flash put aside (default: the newest backup)",
    )
    add_port_argument(parser)
    parser.add_argument(
        "--anyway",
        action="store_true",
        help="take a folder that does not look like a backup, and its bad levels and skins; "
        "leave out its bad saves",
    )


def run(args: argparse.Namespace) -> int:
    state = "The board's files are unchanged."
    try:
        source = args.folder or backups.newest()
        paths = backup_source.read(source, args.anyway)
        tree = _without_bad_saves(backups.read_files(paths), paths, args.anyway)
        print(f"Restoring {source}", flush=True)
        with visit(args.port) as board:
            if "deck.json" in tree:
                _check_deck_file(paths["deck.json"], chip_of(board))
            present = set(call(board, "tree", ""))
            steps, replaced = _plan(board, tree, present)
            _check_addons(steps, paths, set() if args.anyway else set(replaced))
            folders = [f"/{name[:-1]}" for name in tree if name[-1] == "/" and name not in present]
            if steps or folders:
                storage.check_space(board, [data for _, data in steps if data], len(folders) + 1)
            if storage.is_launcher(replaced.get("main.py")):
                del replaced["main.py"]
                print("The backup's main.py will start in place of the game, until the next flash.")
            if replaced.get(lib_deck.PATH[1:]) == lib_deck.SOURCE:
                del replaced[lib_deck.PATH[1:]]
            if replaced:
                print(f"What it replaces is saved in {backups.keep_tree(replaced, 'replaced-')}")
            state = "Each file and save on the board is the old or the new. Run again to finish."
            call(board, "make_folders", folders)
            _carry_out(board, steps)
            state = "The backup is restored."
    except KeyboardInterrupt:
        raise KeyboardInterrupt(f"{state} If the board stays dark, press reset.") from None
    print(f"{state} The board is restarting.")
    return 0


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
    """The game skips a bad level or skin, so one does harm only by replacing a file."""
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
                    print(f"warning: {error}\nThe game will skip that file.", file=sys.stderr)
    if faults:
        cure = "Nothing was copied. Mend or remove these files, or add --anyway."
        raise UserError("\n".join([*faults, cure]))


def _plan(board: SerialTransport, tree: Tree, present: set[str]) -> tuple[list[saves.Step], Tree]:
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


def _read(board: SerialTransport, names: set[str]) -> Tree:
    return {name: storage.read(board, f"/{name}") or b"" for name in sorted(names)}


def _carry_out(board: SerialTransport, steps: list[saves.Step]) -> None:
    for count, (name, data) in enumerate(steps, 1):
        print(
            f"{'Removing' if data is None else 'Sending'} {count}/{len(steps)} {name}", flush=True
        )
        if data is None:
            call(board, "remove", f"/{name}")
        else:
            storage.replace(board, f"/{name}", data)
