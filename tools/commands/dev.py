"""Run the working copy, or your own game or program, on a board without flashing it.

The board reads the files from this PC over the cable, and its output appears here. Saving one of
them starts it again, and Ctrl-C stops it. After a mistake it waits for the next save; without a
terminal it exits instead, with 1.

The flashed game is untouched, and comes back at the next reset. The working copy is the firmware/
of the checkout or installed package that this command comes from; its path is printed.
"""

import argparse
from pathlib import Path

from tools.board.connection import add_port_argument, connect
from tools.board.dev.session import Session
from tools.common.errors import UserError
from tools.formats.game_file import read_game, refuse_text_suffix
from tools.formats.user_files import ADDON_KINDS, read_addon


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("program", nargs="?", type=Path, metavar="GAME", help="your .py file or game's folder")
    add_port_argument(parser)
    add("--level", type=Path, metavar="FILE", help="try this level at once; nothing is kept")
    add("--skin", type=Path, metavar="FILE", help="try this skin at once; nothing is kept")


def run(args: argparse.Namespace) -> int:
    # Read first, so that a wrong path does not even stop the running game.
    trials = {kind: path for kind in ADDON_KINDS if (path := vars(args)[kind])}
    for kind, path in trials.items():
        read_addon(path, kind, quiet=True)
    program = _file_or_folder(args.program) if args.program else None
    with connect(args.port) as board:
        return Session(board, program, trials).run()


def _file_or_folder(path: Path) -> Path:
    refuse_text_suffix(path)
    if path.suffix.lower() != ".py" and not path.is_dir():
        raise UserError(
            f"{path} is not a program. Name a .py file or a game's folder, or give a level or "
            "skin with --level or --skin."
        )
    return read_game(path).source
