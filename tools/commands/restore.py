"""Copy a backup, or one file that flash put aside, to a board.

The backup's saves become the ones in force. Whatever that replaces is first copied to
board-backups/replaced-DATE, so restoring that folder brings it back.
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
        help="the backup, or a file that flash put aside (default: the newest backup)",
    )
    add_port_argument(parser)
    parser.add_argument(
        "--anyway",
        action="store_true",
        help="take a folder that does not look like a backup, and its bad levels and skins; "
        "leave out its bad saves",
    )


def run(args: argparse.Namespace) -> int:
    restore(args.folder, args.port, args.anyway)
    return 0
