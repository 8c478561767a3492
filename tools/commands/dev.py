"""Run the working copy on a board without flashing it.

The board reads firmware/ from this PC over the cable, and its output appears here. Ctrl-C stops
it. The installed game is untouched, and comes back at the next reset.
"""

import argparse

from mpremote.transport import stdout_write_bytes

from tools.board import build
from tools.board.connection import connect
from tools.board.ports import add_port_argument
from tools.errors import UserError

_STOP_SECONDS = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_argument(parser)


def run(args: argparse.Namespace) -> int:
    with connect(args.port) as board:
        board.mount_local(str(build.FIRMWARE))
        print(f"Running {build.FIRMWARE} on {board.device_name}. Ctrl-C stops it.", flush=True)
        try:
            board.exec_raw_no_follow(f"sys.path.insert(0, {board.fs_hook_mount!r}); import main")
            _, failure = board.follow(None, stdout_write_bytes)
        except KeyboardInterrupt:
            board.serial.write(b"\x03")
            board.follow(_STOP_SECONDS, stdout_write_bytes)
            failure = b""
        board.umount_local()
        board.exec("os.chdir('/')")
    if failure:
        raise UserError(f"The game stopped:\n{failure.decode(errors='replace').strip()}")
    return 0
