"""Find out how a board is wired, and write its deck.json.

It lights test patterns and asks what you see, then asks you to push the stick and press the
buttons. If the panel is not on the usual pins, type them at the first question. The game need not
be installed. Quit with q or Ctrl-C, and nothing is changed.
"""

import argparse

from tools.board.blank import offer
from tools.board.connection import add_port_argument, connect, restart
from tools.board.setup.guide import set_up
from tools.common.wording import command


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)
    offer.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return offer.with_micropython(args, _set_up)


def _set_up(port: str) -> int:
    with connect(port) as board:
        saved = set_up(board)
        restart(board)
    if not saved:
        return 1
    print(f"The board is restarting. If the game is not on it yet, run {command('flash')}.")
    return 0
