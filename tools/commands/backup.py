"""Copy your files from a board to a dated folder in board-backups/.

That is everything but what flash wrote for the game: saves, deck.json, the crash log, the
main.py that flash replaced, and whatever else you have stored. The board is not changed.
Only you can read the folder, and git ignores it.
"""

import argparse
import re

from tools.board import storage
from tools.board.backup import folders
from tools.board.connection import add_port_argument, call, visit
from tools.board.install import lib_deck
from tools.board.link import Link
from tools.board.scripts.install import LIB_DECK

_UNFINISHED_UPLOAD = re.compile(r"(games|levels|skins)/\.incoming(/|$)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    with visit(args.port) as board:
        board.state = f"No backup was made. {board.state}"
        if tree := _owners_files(board):
            print(f"The backup is {folders.keep_tree(tree, folders.board_id(board))}")
        else:
            print("The board holds no files of yours, so no backup was made.")
        board.state = Link.state
    return 0


def _owners_files(board: Link) -> folders.Tree:
    names = call(board, "tree", "")
    if lib_deck.is_installed(board):
        names.remove(LIB_DECK[1:])
        if [name for name in names if name.startswith("lib/")] == ["lib/"]:
            names.remove("lib/")
    tree, game = {}, storage.game_files(board)
    for name in names:
        if f"/{name}" in game or _UNFINISHED_UPLOAD.match(name):
            continue
        data = b"" if name.endswith("/") else storage.read_existing(board, f"/{name}")
        if not (name == "main.py" and storage.is_launcher(data)):
            print(f"Read {name}", flush=True)
            tree[name] = data
    return tree
