"""Find out how a board is wired, and write its deck.json.

It lights test patterns and asks what you see, then asks you to push the stick and press the
buttons. The game need not be installed. Quit with q or Ctrl-C, and nothing is changed.
"""

import argparse
import signal
from functools import partial
from typing import Any

from mpremote.transport_serial import SerialTransport

from tools.board import build
from tools.board.connection import ON_BOARD, call, connect, restart
from tools.board.ports import add_port_argument
from tools.setup.guide import guide
from tools.wording import command


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    with connect(args.port) as board:
        print(f"Loading the drivers into the RAM of the board on {board.device_name}.", flush=True)
        board.mount_local(str(build.FIRMWARE))
        board.exec(f"sys.path.insert(0, {board.fs_hook_mount!r})")
        board.execfile(ON_BOARD / "probe.py")
        saved = guide(partial(_call_whole, board))
        board.umount_local()
        board.exec("os.chdir('/')")
        if not saved:
            return 1
        restart(board)
    print(f"The board is restarting. If the game is not on it yet, run {command('flash')}.")
    return 0


def _call_whole(board: SerialTransport, function: str, *arguments: object) -> Any:
    """Ctrl-C waits for the reply: with half of one unread, the panel could not be turned off."""
    interrupted = []
    previous = signal.signal(signal.SIGINT, lambda *_: interrupted.append(True))
    try:
        result = call(board, function, *arguments)
    finally:
        signal.signal(signal.SIGINT, previous)
    if interrupted:
        raise KeyboardInterrupt
    return result
