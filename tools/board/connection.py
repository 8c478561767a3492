"""One connection to a board's raw REPL, through mpremote."""

import io
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.board.ports import GET_MICROPYTHON, only_port, why_closed
from tools.errors import UserError

ON_BOARD = Path(__file__).resolve().parents[1] / "on_board"
_CHIPS = ("ESP32", "ESP32-S3")
_OLDEST_MICROPYTHON = (1, 23)
_ATTEMPTS = 5
_ATTEMPT_SECONDS = 1.5
_POLL_SECONDS = 0.1
_REPLY_SECONDS = 10


@contextmanager
def connect(port: str | None) -> Iterator[SerialTransport]:
    """Stop what the board is running and soft-reset it. Any failure becomes a UserError."""
    port = port or only_port()
    try:
        board = SerialTransport(port, timeout=_POLL_SECONDS)
    except (TransportError, ValueError) as error:
        raise UserError(why_closed(port)) from error
    try:
        _enter_repl(board)
        _check_board(board)
        yield board
    except TransportExecError as error:
        raise UserError(f"The board reported an error:\n{error.error_output.strip()}") from error
    except (TransportError, OSError, struct.error) as error:  # The last is a reply cut short.
        raise UserError(
            f"Lost the board on {port} ({error}). Check the cable and run the command again."
        ) from error
    finally:
        with suppress(OSError):
            if board.in_raw_repl:
                board.exit_raw_repl()
        try:
            board.close()
        except OSError:  # The port has gone: a pulled cable, or a reset on native USB.
            board.serial.close()


@contextmanager
def visit(port: str | None) -> Iterator[SerialTransport]:
    """Connect, with on_board/files.py loaded, and restart the board after success or refusal."""
    with connect(port) as board:
        board.execfile(ON_BOARD / "files.py")
        try:
            yield board
        except (UserError, TransportExecError):
            restart(board)
            raise
        restart(board)


def chip_of(board: SerialTransport) -> str:
    """The chip's family. Ports spell it in many ways: ESP32S3, ESP32-S3-FN8, ESP32-PICO-D4."""
    chip = board.eval("os.uname().machine").rpartition(" with ")[2]
    family = re.search(r"ESP32\W?([CHPS]\d+)", chip.upper())
    return f"ESP32-{family[1]}" if family else "ESP32"


def call(board: SerialTransport, function: str, *arguments: object) -> Any:
    """Call a function on the board. The arguments and the result must be literals."""
    return board.eval(f"{function}(*{arguments!r})")


def restart(board: SerialTransport) -> None:
    # The wait lets the board acknowledge the command before its port can vanish.
    board.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")
    board.in_raw_repl = False


def _enter_repl(board: SerialTransport) -> None:
    # Opening the port resets many boards, and one that is booting misses the Ctrl-C.
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            with redirect_stdout(io.StringIO()):  # mpremote prints what it read when it fails.
                board.enter_raw_repl(soft_reset=False, timeout_overall=_ATTEMPT_SECONDS)
                board.enter_raw_repl(soft_reset=True, timeout_overall=_REPLY_SECONDS)
        except TransportError as error:
            if attempt == _ATTEMPTS:
                raise UserError(
                    f"MicroPython does not answer on {board.device_name}. A board that has gone "
                    "to sleep wakes with A. Press A, or else the reset button, and try again.\n"
                    f"{GET_MICROPYTHON}"
                ) from error
        else:
            board.serial.timeout = _REPLY_SECONDS
            return


def _check_board(board: SerialTransport) -> None:
    board.exec("import os, sys")
    platform, version = board.eval("(sys.platform, tuple(sys.implementation.version)[:2])")
    chip = chip_of(board) if platform == "esp32" else platform
    if chip not in _CHIPS:
        raise UserError(
            f"The board on {board.device_name} is {chip!r}, and the game needs an ESP32 or "
            "ESP32-S3. Plug that in, or choose it with --port (PORT=... for make)."
        )
    if version < _OLDEST_MICROPYTHON:
        has, needs = (f"{major}.{minor}" for major, minor in (version, _OLDEST_MICROPYTHON))
        raise UserError(
            f"The board has MicroPython {has}, and the game needs {needs} or newer. Copy off any "
            f"files that you want to keep, then treat it as new.\n{GET_MICROPYTHON}"
        )
