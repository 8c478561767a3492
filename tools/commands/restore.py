"""Copy a backup to a board.

Nothing is removed from the board. Files that the backup replaces are first copied to
board-backups/replaced-DATE, so restoring that folder brings them back.
"""

import argparse
from pathlib import Path

from mpremote.transport_serial import SerialTransport

from tools.board import backups, storage
from tools.board.connection import call, chip_of, visit
from tools.board.ports import add_port_argument
from tools.errors import UserError
from tools.user_files import read_deck_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", nargs="?", type=Path, help="the backup (default: the newest)")
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    folder = args.folder or backups.newest()
    tree = backups.read_tree(folder)
    if f"{storage.HOME[1:]}/" in tree:
        raise UserError(f"{folder} holds {storage.HOME[1:]}/, which only flash may write. Move it.")
    print(f"Restoring {folder}", flush=True)
    with visit(args.port) as board:
        if "deck.json" in tree:
            try:
                read_deck_file(folder / "deck.json", chip_of(board))
            except UserError as error:
                raise UserError(f"{error}\nMend that file or remove it, and run again.") from error
        changes, replaced = _compare(board, tree)
        files = {name: data for name, data in changes.items() if not name.endswith("/")}
        folders = [f"/{name[:-1]}" for name in changes if name not in files]
        if changes:
            storage.check_space(board, files.values(), len(folders) + 1)
        if replaced.get("main.py") == storage.LAUNCHER:
            del replaced["main.py"]
            print("The backup's main.py will start in place of the game, until the next flash.")
        if replaced:
            print(f"What it replaces is saved in {backups.keep_tree(replaced, 'replaced-')}")
        call(board, "make_folders", folders)
        for count, (name, data) in enumerate(files.items(), 1):
            print(f"Sending {count}/{len(files)} {name}", flush=True)
            storage.replace(board, f"/{name}", data)
    print("The board has every file of the backup, and is restarting.")
    return 0


def _compare(board: SerialTransport, tree: backups.Tree) -> tuple[backups.Tree, backups.Tree]:
    """What the board lacks of the backup, and what it has in the way."""
    present = set(call(board, "tree", ""))
    changes, replaced = {}, {}
    for name, data in tree.items():
        is_folder = name.endswith("/")
        if (name[:-1] if is_folder else f"{name}/") in present:
            raise UserError(
                f"{name.rstrip('/')} is a file on one side and a folder on the other. Rename it "
                "in the backup or on the board."
            )
        if name not in present:
            changes[name] = data
        elif not is_folder and call(board, "digest", f"/{name}") != storage.digest(data):
            changes[name] = data
            replaced[name] = storage.read(board, f"/{name}") or b""
    return changes, replaced
