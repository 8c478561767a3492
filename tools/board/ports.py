"""Chooses a serial port, opens it, and follows it when it comes back under another name."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import serial
from mpremote.transport import TransportError
from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo

from tools.board.link import (
    NATIVE_USB,
    Link,
)
from tools.common.errors import UserError

RETURN_SECONDS = 4  # how long a port may stay away: one on native USB goes at every reset
_POLL_SECONDS = 0.1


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


def open_or_explain(port: Port) -> Link:
    if board := port.open():
        return board
    raise UserError(_why_not_open(port.name()))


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
