"""Put the game on a board, and see it start.

On a terminal it offers to install MicroPython on a blank board, and to find out the wiring of a
board that has no deck.json.

Saves, settings and your own files on the board are left alone. A main.py that is not the game's,
or a file that --config or --add replaces, is first copied to board-backups/ in the current folder.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from tools.board import blank, build, settings, storage
from tools.board.backup import backups
from tools.board.connection import ON_BOARD, chip_of, reads_our_bytecode, visit
from tools.board.install import addons
from tools.board.install.boot_watch import watch_boot
from tools.board.install.game import install
from tools.board.link import Link
from tools.board.ports import add_port_argument
from tools.board.raw_repl import enter
from tools.board.setup.guide import set_up
from tools.common.errors import UserError, on_ctrl_c
from tools.formats.rule_limits import require_valid_rules
from tools.formats.user_files import Addon, read_deck_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    blank.add_arguments(parser)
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
    if args.config:
        args.config.stat()  # Its pins can be judged only once the chip is known.
    own = addons.check_and_gather(args.add)
    with tempfile.TemporaryDirectory() as folder:
        build.compile_firmware(Path(folder))
        files = build.read_files(Path(folder))
    require_valid_rules()
    return blank.with_micropython(args, lambda port: _flash(port, args, files, own))


def _flash(port: str, args: argparse.Namespace, files: dict[str, bytes], own: list[Addon]) -> int:
    with visit(port) as board:
        chip = chip_of(board)
        if not args.config and _wants_setup(board):
            if not set_up(board):
                return 1
            enter(board)  # Frees the pins and the heap that setup used.
            board.execfile(ON_BOARD / "files.py")
        old = storage.read(board, settings.PATH)
        new = read_deck_file(args.config, chip)[0] if args.config else old
        if not reads_our_bytecode(board):
            print("The board's MicroPython reads a different bytecode, so source is sent.")
            files = build.read_files(build.FIRMWARE)
        additions = addons.plan(board, own)
        if old is not None and old != new:
            backups.keep_file("deck.json", old)
        install(board, files, None if new == old else new)
        if new != old:
            print(f"{args.config} is now the board's deck.json.")
        with on_ctrl_c("Stopped. The game is installed. Run again to finish adding your files."):
            addons.send(board, additions)
        with on_ctrl_c("Stopped. The game is installed, but was not seen to start."):
            print("Starting the game.", flush=True)
            boot = watch_boot(board)
    if complaint := settings.in_force(new, chip)[1]:
        print(f"warning: {complaint}", file=sys.stderr)
    if failure := boot.failure():
        raise UserError(f"The game is installed, but is not running. {failure}")
    print(f"The game is running on {port}.")
    return 0


def _wants_setup(board: Link) -> bool:
    """Asked before a first game can drive pins that nobody has confirmed."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if storage.read(board, settings.PATH) is not None:
        return False
    if storage.is_launcher(storage.read(board, "/main.py")):
        return False
    print("This board has no deck.json, so the game would assume that it is wired as a MatriXDeck.")
    try:
        answer = input("Find out its wiring first, by a few questions? [Y/n] ")
    except EOFError:
        return False
    return not answer.strip().lower().startswith("n")
