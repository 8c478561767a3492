"""Holds setup's conversation with a connected board."""

import shutil
import signal
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from mpremote.transport_serial import SerialTransport

from tools.board import build
from tools.board.connection import ON_BOARD, call, reads_our_bytecode
from tools.board.setup.guide import guide
from tools.common.errors import UserError


def set_up(board: SerialTransport) -> bool:
    """Whether deck.json was written."""
    print(f"Loading the drivers into the RAM of the board on {board.device_name}.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        _gather_drivers(board, Path(folder))
        board.mount_local(folder)
        board.exec(f"sys.path[:] = [{board.fs_hook_mount!r}]")  # not the board's copy of the game
        board.execfile(ON_BOARD / "probe.py")
        try:
            saved = guide(partial(_call_uninterrupted, board))
        except UserError:
            _unmount(board)
            raise
        _unmount(board)
    return saved


def _unmount(board: SerialTransport) -> None:
    """Else the import that restarts the board would ask a PC that no longer listens."""
    board.umount_local()
    board.exec("os.chdir('/')")


def _gather_drivers(board: SerialTransport, folder: Path) -> None:
    """The line is slow, so they go as bytecode if they can, and without the Deck that uses them."""
    if reads_our_bytecode(board):
        build.compile_firmware(folder)
    else:
        shutil.copytree(build.FIRMWARE / "deck", folder / "deck")
    (folder / "deck/__init__.py").write_text("")  # found before the .mpy


def _call_uninterrupted(board: SerialTransport, function: str, *arguments: object) -> Any:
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
