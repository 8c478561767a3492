"""One connection to a board's raw REPL, through mpremote."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.board.build import MPY_VERSION
from tools.board.link import Link
from tools.board.ports import only_port, why_closed
from tools.board.raw_repl import enter, why_it_failed
from tools.common.errors import UserError, on_ctrl_c
from tools.common.wording import manual

ON_BOARD = Path(__file__).resolve().with_name("scripts")
_CHIPS = ("ESP32", "ESP32-S3")
OLDEST_MICROPYTHON = (1, 23)


@contextmanager
def connect(port: str | None) -> Iterator[Link]:
    """Stop what the board is running and soft-reset it. Any failure becomes a UserError."""
    port = port or only_port()
    try:
        board = Link(port)
    except (TransportError, ValueError) as error:
        raise UserError(why_closed(port)) from error
    try:
        with on_ctrl_c("Stopped. The board's files are unchanged; its reset button starts it."):
            enter(board)
            _check_board(board)
            yield board
    except TransportExecError as error:
        raise UserError(f"The board reported an error:\n{error.error_output.strip()}") from error
    except BrokenPipeError:  # That is our own output, not the port.
        raise
    except (TransportError, OSError, struct.error) as error:  # The last is a reply cut short.
        if getattr(error, "filename", None) not in (None, port):  # That is a file on the PC.
            raise
        raise UserError(why_it_failed(board, error)) from error
    finally:
        with suppress(OSError):
            if board.in_raw_repl:
                board.exit_raw_repl()
        try:
            board.close()
        except OSError:  # The port has gone: a pulled cable, or a reset on native USB.
            board.serial.close()


@contextmanager
def visit(port: str | None) -> Iterator[Link]:
    """Connect, with scripts/files.py loaded, and restart the board after success or refusal."""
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


def reads_our_bytecode(board: SerialTransport) -> bool:
    return bool(board.eval("getattr(sys.implementation, '_mpy', 0) & 0xFF") == MPY_VERSION)


def call(board: SerialTransport, function: str, *arguments: object) -> Any:
    """Call a function on the board. The arguments and the result must be literals."""
    return board.eval(f"{function}(*{arguments!r})")


def restart(board: SerialTransport) -> None:
    """Resets the board, unless it has been started already."""
    if board.in_raw_repl:
        # The wait lets the board acknowledge the command before its port can vanish.
        board.exec_raw_no_follow("import machine, time; time.sleep_ms(100); machine.reset()")
        board.in_raw_repl = False


def _check_board(board: SerialTransport) -> None:
    name, platform, version = board.eval(
        "(sys.implementation.name, sys.platform, tuple(sys.implementation.version)[:2])"
    )
    guide = manual("micropython.md")
    if name != "micropython":
        raise UserError(f"The board runs {name}, and the game needs MicroPython. See {guide}.")
    chip = chip_of(board) if platform == "esp32" else platform
    if chip not in _CHIPS:
        raise UserError(
            f"The board on {board.device_name} is {chip!r}, and the game needs an ESP32 or "
            "ESP32-S3. Plug that in, or choose it with --port (PORT=... for make)."
        )
    if version < OLDEST_MICROPYTHON:
        has, needs = (f"{major}.{minor}" for major, minor in (version, OLDEST_MICROPYTHON))
        raise UserError(
            f"The board has MicroPython {has}, and the game needs {needs} or newer. {guide} says "
            "how to update it and keep its files."
        )
    if not board.eval("os.statvfs('/')[2]"):
        raise UserError(
            "MicroPython runs, but no file system is mounted at /: it is damaged, or boot.py has "
            f"unmounted it. `mpremote connect {board.device_name} repl` and Ctrl-D show why."
        )
