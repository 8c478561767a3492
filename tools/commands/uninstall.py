"""Remove the flashed game from a board, and put back the main.py that flash replaced.

Saves, levels, skins, deck.json and your other files stay.
"""

import argparse

from tools.board.connection import add_port_argument
from tools.board.install.uninstall import uninstall


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    uninstall(args.port)
    return 0
