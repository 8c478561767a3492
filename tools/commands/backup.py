"""Copy your files from a board to a dated folder in board-backups/.

That is everything but what flash wrote for the game: saves, deck.json, the crash log, the
main.py that flash replaced, and whatever else you have stored. The board is not changed.
"""

import argparse

from tools.board import storage
from tools.board.backup import backups
from tools.board.connection import call, visit
from tools.board.install import lib_deck
from tools.board.ports import add_port_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    try:
        tree = _read_board(args.port)
        folder = backups.keep_tree(tree) if tree else None
    except KeyboardInterrupt:
        raise KeyboardInterrupt(
            "No backup was made. The board's files are unchanged. If it stays dark, press reset."
        ) from None
    if folder:
        print(f"The backup is {folder}")
    else:
        print("The board holds no files of yours, so no backup was made.")
    return 0


def _read_board(port: str | None) -> backups.Tree:
    tree = {}
    with visit(port) as board:
        names = call(board, "tree", "")
        if lib_deck.is_installed(board):
            names.remove(lib_deck.PATH[1:])
            if [name for name in names if name.startswith("lib/")] == ["lib/"]:
                names.remove("lib/")
        for name in names:
            path = f"/{name}"
            if path.startswith(f"{storage.HOME}/") and path != storage.OWNERS_MAIN:
                continue
            data = b"" if name.endswith("/") else storage.read(board, path) or b""
            if not (name == "main.py" and storage.is_launcher(data)):
                print(f"Read {name}", flush=True)
                tree[name] = data
    return tree
