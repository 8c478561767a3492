"""Copy your files from a board to a dated folder in board-backups/.

That is everything but the flashed game and its launcher: saves, deck.json, the crash log, and
whatever else you have stored. The board is not changed.
"""

import argparse

from tools.board import backups, storage
from tools.board.connection import call, visit
from tools.board.ports import add_port_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    tree = {}
    with visit(args.port) as board:
        for name in call(board, "tree", ""):
            if f"/{name}".startswith(f"{storage.HOME}/"):
                continue
            data = b"" if name.endswith("/") else storage.read(board, f"/{name}") or b""
            if (name, data) != ("main.py", storage.LAUNCHER):
                print(f"Read {name}", flush=True)
                tree[name] = data
    if tree:
        print(f"The backup is {backups.keep_tree(tree)}")
    else:
        print("The board holds no files of yours, so no backup was made.")
    return 0
