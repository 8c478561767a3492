"""Report on a board, with advice: one screen to paste into a bug report.

Leave the stick and the buttons alone while it runs. Nothing on the board is changed. It is
restarted, to see what it does at boot. An error in your own code is shown without the values that
its message quotes.
"""

import argparse

from tools import firmware
from tools.board.connection import add_port_argument, visit
from tools.board.doctor.findings import examine
from tools.board.doctor.report import report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    with visit(args.port) as board:
        found = examine(board)
    print(report(found, firmware.version()))
    return 0
