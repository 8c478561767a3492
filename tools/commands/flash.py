"""Put the game on a board and restart it.

Saves, settings and your own files on the board are left alone. If the board has a main.py of its
own, it is first copied to board-backups/ in the current folder.
"""

import argparse
import tempfile
from pathlib import Path

from tools.board import build
from tools.board.connection import connect, restart
from tools.board.install import install
from tools.board.ports import add_port_argument
from tools.errors import UserError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    # Compiled first, so that a syntax error does not even stop the running game.
    with tempfile.TemporaryDirectory() as folder:
        build.compile_firmware(Path(folder))
        files = build.read_files(Path(folder))
    with connect(args.port) as board:
        if board.eval("getattr(sys.implementation, '_mpy', 0) & 0xFF") != build.MPY_VERSION:
            print("The board's MicroPython reads a different bytecode, so source is sent.")
            files = build.read_files(build.FIRMWARE)
        try:
            install(board, files, Path.cwd() / "board-backups")
        except UserError:
            restart(board)
            raise
        restart(board)
    print(f"The game is on {board.device_name}, and the board is restarting.")
    return 0
