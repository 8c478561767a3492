"""Chooses the serial port, and explains one that will not open."""

import argparse
import errno
import sys

import serial
from serial.tools import list_ports

from tools.common.errors import UserError


def add_port_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", help="the board's serial port, such as COM3 (default: the only USB one)"
    )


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


def why_closed(port: str) -> str:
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
