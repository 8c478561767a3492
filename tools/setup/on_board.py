"""Holds setup's conversation with a connected board."""

import signal
from functools import partial
from typing import Any

from mpremote.transport_serial import SerialTransport

from tools.board import build
from tools.board.connection import ON_BOARD, call
from tools.setup.guide import guide


def set_up(board: SerialTransport) -> bool:
    """Whether deck.json was written."""
    print(f"Loading the drivers into the RAM of the board on {board.device_name}.", flush=True)
    board.mount_local(str(build.FIRMWARE))
    board.exec(f"sys.path[:] = [{board.fs_hook_mount!r}]")  # not a copy of the game on the board
    board.execfile(ON_BOARD / "probe.py")
    saved = guide(partial(_call_whole, board))
    board.umount_local()
    board.exec("os.chdir('/')")
    return saved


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
