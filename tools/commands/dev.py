"""Run the working copy on a board without flashing it.

The board reads the firmware from this PC over the cable, and its output appears here. Ctrl-C stops
it. The flashed game is untouched, and comes back at the next reset. The working copy is the
firmware/ of the checkout or installed package that this command comes from; its path is printed.
"""

import argparse
import signal
import time

from mpremote.transport import stdout_write_bytes
from mpremote.transport_serial import SerialTransport

from tools.board import build
from tools.board.connection import connect
from tools.board.ports import add_port_argument
from tools.errors import UserError

_END = b"\x04"  # The raw REPL sends the output, this, the traceback, and this again.
_POLL_SECONDS = 0.002
_RESEND_SECONDS = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    with connect(args.port) as board:
        board.mount_local(str(build.FIRMWARE))
        print(f"Running {build.FIRMWARE} on {board.device_name}. Ctrl-C stops it.", flush=True)
        failure = _run_main(board)
        board.umount_local()
        board.exec("os.chdir('/')")
    if failure and not failure.endswith(("KeyboardInterrupt", "KeyboardInterrupt:")):
        raise UserError(f"The game stopped:\n{failure}")
    return 0


def _run_main(board: SerialTransport) -> str:
    """Show the game's output until it ends, and return its traceback.

    Ctrl-C is passed on only between file requests: half an answer would hang the board. It is
    repeated, because a board that is reading a file ignores it.
    """
    interrupt_at = float("inf")
    previous = signal.getsignal(signal.SIGINT)

    def on_ctrl_c(*_: object) -> None:
        nonlocal interrupt_at
        interrupt_at = 0
        signal.signal(signal.SIGINT, previous)  # A second Ctrl-C leaves at once.

    signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        board.exec_raw_no_follow(f"sys.path.insert(0, {board.fs_hook_mount!r}); import main")
        while True:
            if board.serial.inWaiting():  # This call is also what serves the file requests.
                if (output := board.serial.read(1)) == _END:
                    return str(board.read_until(1, _END)[:-1].decode(errors="replace").strip())
                stdout_write_bytes(output)
            elif time.monotonic() > interrupt_at:
                board.serial.write(b"\x03")
                interrupt_at = time.monotonic() + _RESEND_SECONDS
            else:
                time.sleep(_POLL_SECONDS)
    finally:
        signal.signal(signal.SIGINT, previous)
