"""Chooses a serial port, connects to the board on it, and checks that it can run the game."""

import argparse
import errno
import re
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport
from serial.tools import list_ports

from tools.board.build import MPY_VERSION
from tools.board.link import Link, enter_raw_repl, why_it_failed
from tools.common.errors import UserError
from tools.common.wording import manual

ON_BOARD = Path(__file__).resolve().with_name("scripts")


def add_port_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", help="the board's serial port, such as COM3 (default: the only USB one)"
    )


@contextmanager
def connect(port: str | None) -> Iterator[Link]:
    """Stop what the board is running and soft-reset it. Any failure becomes a UserError."""
    port = port or only_port()
    try:
        board = Link(port)
    except (TransportError, ValueError) as error:
        raise UserError(_why_not_open(port)) from error
    try:
        enter_raw_repl(board)
        check_board(board)
        yield board
    except KeyboardInterrupt:
        message = f"Stopped. {board.state} If the board stays dark, press reset."
        raise KeyboardInterrupt(message) from None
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


def only_port() -> str:
    ports = sorted(port for port in list_ports.comports() if port.vid is not None)
    if not ports:
        raise UserError(
            "No board was found. Plug the MatriXDeck in with a USB cable that carries data (some "
            "only charge), and switch it on. If no port appears, the PC may lack the driver for "
            "its USB chip (CH340 or CP210x); on Ubuntu, the package brltty takes a CH340 away."
        )
    if len(ports) > 1:
        choices = "".join(f"\n  {port.device}  {port.description}" for port in ports)
        raise UserError(
            f"Several boards are plugged in. Choose one with --port (PORT=... for make):{choices}"
        )
    return ports[0].device


def _why_not_open(port: str) -> str:
    """mpremote drops the system's reason for a failed open, so try once more to learn it."""
    try:
        serial.Serial(port, exclusive=True).close()
    except OSError as error:
        # On Windows pyserial gives the cause only as text, and "access denied" means busy.
        if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
            return f"There is no port {port}. Check its name, or leave out --port."
        if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
            return f"{port} is busy. Close the program that has it open (Thonny, a serial monitor)."
        if error.errno == errno.EACCES:
            advice = "Check its permissions."
            if sys.platform == "linux":
                advice = "Run `sudo usermod -aG dialout $USER` (Arch: uucp), then log in again."
            return f"You are not permitted to use {port}. {advice}"
        return f"{port} does not open as a serial port: {error}. Check its name."
    return f"{port} was not ready. Try again."


class Chip(NamedTuple):
    name: str
    offset: int  # of the bootloader in the flash, which is where MicroPython's .bin begins
    build: str  # its name on micropython.org


CHIPS = {
    "ESP32": Chip("ESP32", 0x1000, "ESP32_GENERIC"),
    "ESP32-S3": Chip("ESP32-S3", 0, "ESP32_GENERIC_S3"),
}
OLDEST_MICROPYTHON = (1, 23)


def check_board(board: Link) -> None:
    name, platform, version = board.eval(
        "(sys.implementation.name, sys.platform, tuple(sys.implementation.version)[:2])"
    )
    guide = manual("micropython.md")
    if name != "micropython":
        raise UserError(f"The board runs {name}, and the game needs MicroPython. See {guide}.")
    chip = chip_of(board) if platform == "esp32" else platform
    if chip not in CHIPS:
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


def chip_of(board: Link) -> str:
    """The chip's family. Ports spell it in many ways: ESP32S3, ESP32-S3-FN8, ESP32-PICO-D4."""
    chip = board.eval("os.uname().machine").rpartition(" with ")[2]
    family = re.search(r"ESP32\W?([CHPS]\d+)", chip.upper())
    return f"ESP32-{family[1]}" if family else "ESP32"
