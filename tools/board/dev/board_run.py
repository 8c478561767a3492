"""One run on a board: starts it, serves its files, shows its output, and stops it."""

import re
import time
from collections.abc import Callable
from contextlib import suppress

from mpremote.transport import stdout_write_bytes

from tools.board.connection import ON_BOARD
from tools.board.dev.served import FIRMWARE_MOUNT, PROGRAM_MOUNT, Served
from tools.board.link import RESET_SIGNS, Link
from tools.board.raw_repl import enter

_END = b"\x04"  # The raw REPL sends the output, this, the traceback, and this again.
_SYNC = b"\x18"
_STOP = b"\x03 "  # The space is for the guard in scripts/dev_program.py.
_RESTARTED = re.compile(rb"(?:%s|MPY: soft reboot)\Z" % RESET_SIGNS)
_POLL_SECONDS = 0.002
_RESEND_SECONDS = 1
_MAX_CTRL_C = 10
_PIECE = 128  # half of a board's input buffer
_BYTES_A_SECOND = 11_520


def run_on(board: Link, served: Served, hold: bool, must_stop: Callable[[], bool]) -> str:
    """Returns the traceback of a failure, or "". The board must be fresh from a soft reset.

    With `hold`, the picture of a program that returns stays up until `must_stop`.
    """
    board.execfile(ON_BOARD / "remote.py")
    board.exec_raw_no_follow(_command(board, served, hold))
    try:
        failure = _follow(board, served, must_stop)
    except BrokenPipeError:  # Nobody reads our output any more.
        with suppress(OSError):
            board.serial.write(_STOP)
        raise
    return "" if failure.endswith(("KeyboardInterrupt", "KeyboardInterrupt:")) else failure


def _command(board: Link, served: Served, hold: bool) -> str:
    path = board.eval("sys.path")
    if served.program:
        folders = [FIRMWARE_MOUNT, PROGRAM_MOUNT]
        file = f"{PROGRAM_MOUNT}/{served.program.name}"
        statements = f"import dev_program; dev_program.run({file!r}, {hold})"
    else:
        folders, statements = [FIRMWARE_MOUNT], "import main"
        path = [folder for folder in path if folder]  # No file in the root may displace a built-in.
    path = folders + path
    if names := {trial.kind: trial.name for trial in served.trials}:
        folders += [f"/{kind}s" for kind in names]
        statements = f"from dev_trial import Trial\nwith Trial(**{names!r}): {statements}"
    return f"run_remote({folders!r}, {path!r}, {statements!r})"


def _follow(board: Link, served: Served, must_stop: Callable[[], bool]) -> str:
    """Ctrl-C is sent only between requests, and again, since a board that is reading ignores it."""
    stops, next_stop, recent = 0, 0.0, b""
    while stops <= _MAX_CTRL_C:
        if board.serial.inWaiting():
            byte = board.serial.read(1)
            if byte == _END:
                return board.read_until(1, _END)[:-1].decode(errors="replace").strip()
            if byte == _SYNC:
                _answer(board, served, stopping=stops > 0)
                continue
            recent = recent[-60:] + byte
            if reset := _RESTARTED.search(recent):
                print()
                enter(board)  # Else its own main.py would run.
                return "" if stops else f"The board restarted: {reset[0].decode()}"
            stdout_write_bytes(byte)
        else:
            time.sleep(_POLL_SECONDS)
        if (stops or must_stop()) and time.monotonic() > next_stop:
            board.serial.write(_STOP)
            stops, next_stop = stops + 1, time.monotonic() + _RESEND_SECONDS
    enter(board)  # This tries the reset line too.
    return ""


def _answer(board: Link, served: Served, stopping: bool) -> None:
    line = board.listen(rb"\n", _RESEND_SECONDS)[0]
    request = line.decode(errors="replace").rstrip("\r\n")
    if request == ".":
        if not stopping:
            print("The program has ended. Its picture stays until a save or Ctrl-C.", flush=True)
    elif request.startswith(("?/", "!/")):
        data = served.read(request[1:])
        _send(board, _SYNC + (data if request[0] == "!" else len(data).to_bytes(4, "little")))
    else:  # The program printed that byte itself.
        stdout_write_bytes(line)


def _send(board: Link, data: bytes) -> None:
    """No faster than a serial line, since native USB could overrun the board's input buffer."""
    start = time.monotonic()
    for at in range(0, len(data), _PIECE):
        if not board.is_pty:
            time.sleep(max(0, start + at / _BYTES_A_SECOND - time.monotonic()))
        board.serial.write(data[at : at + _PIECE])
