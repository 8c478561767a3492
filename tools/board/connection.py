"""Chooses a serial port, connects to the board on it, and checks that it can run the game."""

import argparse
import errno
import os
import re
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from tools.board.build import MPY_VERSION
from tools.board.link import (
    NATIVE_USB,
    Link,
    NoMicroPythonError,
    RestartError,
    enter_raw_repl,
    why_it_failed,
)
from tools.common.errors import UserError
from tools.common.wording import manual

ON_BOARD = Path(__file__).resolve().with_name("scripts")
RETURN_SECONDS = 4  # how long a port may stay away: one on native USB goes at every reset
_POLL_SECONDS = 0.1
_CONNECTIONS = 3


def add_port_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", help="the board's serial port, such as COM3 (default: the only USB one)"
    )


class Port:
    """A board's port, which may go and come back under another name. None means the only one."""

    def __init__(self, name: str | None) -> None:
        self._name = name or _only_port()
        names = self._name, os.path.realpath(self._name)
        listed = {port.device: port.vid for port in list_ports.comports()}
        vendors = {listed.pop(name) for name in names if name in listed}
        # An ESP32-S3 may come back on its native USB. A port that is not listed is not followed.
        self._vendors = vendors | {NATIVE_USB} if vendors else set()
        self._other_boards = set(listed)

    def name(self) -> str:
        """As it is now. A port that was there all along is never taken for it."""
        candidates = {port.device for port in _usb_ports() if port.vid in self._vendors}
        candidates -= self._other_boards
        if len(candidates) == 1 and os.path.realpath(self._name) not in candidates:
            self._name = candidates.pop()
        return self._name

    def open(self) -> Link | None:
        for _ in tries(RETURN_SECONDS):
            with suppress(TransportError, ValueError, OSError):
                return Link(self.name())
        return None


def tries(seconds: float) -> Iterator[None]:
    """For a loop that runs at once, and then again until the time is up."""
    deadline = time.monotonic() + seconds
    yield
    while time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
        yield


@contextmanager
def connect(name: str | None) -> Iterator[Link]:
    """Stop what the board is running and soft-reset it. Any failure becomes a UserError."""
    port = Port(name)
    board = _open(port)
    try:
        for _ in range(_CONNECTIONS):
            try:
                enter_raw_repl(board)
                break
            except OSError:
                if not board.has_gone():
                    raise
                board.close()
                board = _open(port)
        else:
            raise NoMicroPythonError(
                port.name(),
                "Its port comes and goes, as on an ESP32-S3 with empty flash. To make it stay, "
                "hold BOOT while you press RESET.",
            )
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
        file = getattr(error, "filename", None)
        if file not in (None, board.device_name):  # That is a file on the PC.
            raise
        failure = why_it_failed(board, error)
        raise (_why_it_went(port, board) if board.has_gone() else failure) from error
    finally:
        with suppress(OSError):
            if board.in_raw_repl:
                board.exit_raw_repl()
        board.close()


def _open(port: Port) -> Link:
    if board := port.open():
        return board
    raise UserError(_why_not_open(port.name()))


def _why_it_went(port: Port, board: Link) -> UserError:
    board.close()
    if back := port.open():
        back.close()
        return RestartError("The board's port went and came back: a reset, or a loose plug.")
    return UserError(
        f"Lost the board on {board.device_name}: the port has gone. Check the cable. Then run the "
        "command again: it finishes the job."
    )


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


def _usb_ports() -> list[ListPortInfo]:
    """One for each board: macOS lists a board once for each driver that takes it."""
    ports = sorted(port for port in list_ports.comports() if port.vid is not None)
    return list({(p.serial_number, p.location or p.device): p for p in ports}.values())


def _only_port() -> str:
    if not _usb_ports():  # It may be restarting after the last command.
        print(f"Waiting {RETURN_SECONDS} s for a board to appear.", file=sys.stderr, flush=True)
    for _ in tries(RETURN_SECONDS):
        if ports := _usb_ports():
            break
    else:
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
            return f"There is no port {port}. Check its name and the cable, or leave out --port."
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
