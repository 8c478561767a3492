"""Put the game on a board and restart it.

Saves, settings and your own files on the board are left alone. A main.py that is not the game's,
or a file that --config or --add replaces, is first copied to board-backups/ in the current folder.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tools.board import addons, backups, build, settings, storage
from tools.board.connection import chip_of, visit
from tools.board.install import install
from tools.board.ports import add_port_argument
from tools.user_files import read_deck_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="check FILE and make it the board's deck.json"
    )
    parser.add_argument(
        "--add",
        nargs="+",
        action="extend",
        default=[],
        type=Path,
        metavar="PATH",
        help="also add the levels and skins in these files or folders; later flashes keep them",
    )


def run(args: argparse.Namespace) -> int:
    # Checked and compiled first, so that a mistake does not even stop the running game.
    own = addons.check_and_gather(args.add)
    with tempfile.TemporaryDirectory() as folder:
        build.compile_firmware(Path(folder))
        files = build.read_files(Path(folder))
    with visit(args.port) as board:
        chip = chip_of(board)
        old = storage.read(board, settings.PATH)
        new = read_deck_file(args.config, chip)[0] if args.config else old
        if board.eval("getattr(sys.implementation, '_mpy', 0) & 0xFF") != build.MPY_VERSION:
            print("The board's MicroPython reads a different bytecode, so source is sent.")
            files = build.read_files(build.FIRMWARE)
        additions = addons.plan(board, own)
        if old is not None and old != new:
            backups.keep_file("deck.json", old)
        install(board, files)
        if new is not None and new != old:
            storage.replace(board, settings.PATH, new)
            print(f"{args.config} is now the board's deck.json.")
        elif complaint := settings.in_force(old, chip)[1]:
            print(f"warning: {complaint}", file=sys.stderr)
        addons.send(board, additions)
    print(f"The game is on {board.device_name}, and the board is restarting.")
    return 0
