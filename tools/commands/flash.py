"""Put the game on a board, and see it start.

On a terminal it offers to install MicroPython on a blank board, and to find out the wiring of a
board that has no deck.json.

Saves, settings and your own files on the board are left alone. A main.py that is not the game's,
and whatever --config, --add or --remove replaces or removes, is first copied to
board-backups/replaced-DATE.
"""

import argparse
from pathlib import Path

from tools import firmware
from tools.board import build
from tools.board.blank import offer
from tools.board.connection import add_port_argument
from tools.board.install import addons
from tools.board.install.flash import flash
from tools.formats.rule_limits import require_valid_rules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    offer.add_arguments(parser)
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
        help="also add the games, levels and skins in these files or folders; updates keep them. "
        "A folder with a main.py is one game",
    )
    parser.add_argument(
        "--remove",
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME",
        help="also take these games, levels or skins off the board, a game with its save",
    )


def run(args: argparse.Namespace) -> int:
    # Checked and compiled first, so that a mistake does not even stop the running game.
    if args.config:
        args.config.stat()  # Its pins can be checked only once the chip is known.
    own = addons.check_and_gather(args.add)
    if firmware.HAS_COMPILER:
        files = build.compiled_files()
    else:
        print("This PC has no mpy-cross, so source is sent. It starts slower and needs more heap.")
        files = build.read_files(build.FIRMWARE)
    require_valid_rules()
    return offer.with_micropython(
        args, lambda port: flash(port, files, args.config, own, args.remove)
    )
