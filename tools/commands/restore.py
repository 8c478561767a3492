"""Copy a backup, or one file of it, to a board.

The backup's saves become the ones in force. Whatever that replaces is first copied to
board-backups/replaced-DATE, so restoring that folder brings it back. A damaged file replaces
nothing: it is named, the rest is restored, and the exit code is 1.
"""

import argparse
from pathlib import Path

from tools.board.backup.restore import restore
from tools.board.connection import add_port_argument


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help="a backup of any board, or a file in it (default: this board's newest backup)",
    )
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    restore(args.folder, args.port)
    return 0
