"""Arranging and inspecting a virtual board, as its user could."""

import re
from pathlib import PurePosixPath

from tools.board.connection import ON_BOARD, call, connect

FOREIGN = b"print('boots mine')\n"


def boots(board):
    """What the board says after a power cut."""
    board.cut_power()
    start = len(board.console)
    board.reset()
    board.wait_until(lambda: board.at_repl and b">>>" in board.console[start:])
    return re.findall(r"boots (.*)", board.console[start:].decode())


def files_on(board):
    board.reset()
    with connect(board.port) as link:
        link.execfile(ON_BOARD / "files.py")
        return link.eval("{name: digest('/' + name) for name in tree('') if name[-1] != '/'}")


def put(board, files):
    board.reset()
    with connect(board.port) as link:
        link.execfile(ON_BOARD / "files.py")
        for path, data in files.items():
            call(link, "make_folders", [str(p) for p in reversed(PurePosixPath(path).parents)])
            link.fs_writefile(path, data)
