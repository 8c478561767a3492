"""Talks to the loader in an ESP32's ROM, by running esptool."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tools.board.blank.image import CHIPS, Chip
from tools.board.blank.progress import Progress
from tools.common.errors import UserError

_FAST_BAUD = 460800
_ROM_BAUD = 115200
# An attempt to connect takes about a second. esptool alternates between ways to reset a board.
_ATTEMPTS = 4
_ATTEMPTS_BY_HAND = 30
_PLAIN_OUTPUT = {"NO_COLOR": "1", "COLUMNS": "1000", "PYTHONIOENCODING": "utf-8"}


class Board(NamedTuple):
    chip: Chip
    flash_size: int
    single_core: bool


class LoaderError(UserError):
    """esptool failed."""

    def __init__(self, output: str) -> None:
        self.output = output
        self.silent = "Failed to connect" in output
        found = re.search(r"error occurred: (.*)", output)
        reason = found[1] if found else output.strip().rpartition("\n")[2]
        super().__init__(f"esptool failed: {reason.strip().rstrip('.')}.")


def identify(port: str) -> Board | None:
    """None if no loader answers."""
    if not find_spec("esptool"):
        raise UserError("Installing MicroPython needs esptool. Run `pip install esptool`.")
    failure = None
    try:
        output = _run("Looking for an ESP32", port, _ROM_BAUD, "no-reset", "flash-id")
    except LoaderError as error:
        if error.silent:
            return None
        failure, output = error, error.output
    name = re.search(r"Connected to (\S+) on", output)
    if name and name[1] not in CHIPS:
        raise UserError(f"This board has an {name[1]}. The game needs an ESP32 or an ESP32-S3.")
    if failure:
        raise failure
    size = re.search(r"Detected flash size: (\d+)([KM])B", output)
    if not (name and size):
        raise UserError(
            "The board's flash chip does not tell its size, so it cannot be saved. Unplug "
            "whatever is wired to the board's pins, and try again."
        )
    flash_size = int(size[1]) << (20 if size[2] == "M" else 10)
    return Board(CHIPS[name[1]], flash_size, "Single Core" in output)


def read_flash(port: str, size: int, path: Path) -> None:
    # "no-reset" returns to the ROM and its baud rate, so the next run needs no buttons.
    _transfer("Saving the flash", port, "no-reset", "read-flash", "0", str(size), str(path))


def erase_and_write(port: str, offset: int, image: Path) -> None:
    # In one run, esptool makes its own checks, such as of the chip's revision, before it erases.
    command = ("write-flash", "--erase-all", hex(offset), str(image.resolve()))
    _transfer("Erasing, then writing MicroPython", port, "hard-reset", *command)


def restart(port: str) -> None:
    """Leaves the loader, if the port is wired to reset the board."""
    with suppress(LoaderError):
        _esptool(port, ["--connect-attempts", "1", "--no-stub", "read-mac"], None)


def _transfer(label: str, port: str, after: str, *command: str) -> None:
    try:
        _run(label, port, _FAST_BAUD, after, *command)
    except LoaderError as error:
        if "Changing baud rate" not in error.output:
            raise
        print(f"{error} Trying again at a lower speed.")
        _run(label, port, _ROM_BAUD, after, *command)


def _run(label: str, port: str, baud: int, after: str, *command: str) -> str:
    def attempt(times: int) -> str:
        options = ["--baud", str(baud), "--after", after, "--connect-attempts", str(times)]
        with Progress(label) as bar:
            return _esptool(port, [*options, *command], bar)

    try:
        return attempt(_ATTEMPTS)
    except LoaderError as error:
        if not error.silent:
            raise
    print(
        "No answer yet. On the board, hold BOOT, press and release RESET (or EN), then let go of\n"
        "BOOT. On the MatriXDeck S3, BOOT is BT8 and RESET is BT7. Waiting for half a minute."
    )
    return attempt(_ATTEMPTS_BY_HAND)


def _esptool(port: str, arguments: list[str], bar: Progress | None) -> str:
    output = ""
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "esptool", "--chip", "auto", "--port", port, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        env=os.environ | _PLAIN_OUTPUT,
    ) as process:
        try:
            for line in process.stdout or ():
                if bar and (done := re.match(r"(?:Reading from|Writing at) .*?([\d.]+)%", line)):
                    bar.show(float(done[1]) / 100)
                else:
                    output += line
        except BaseException:
            process.kill()
            raise
    if process.returncode:
        raise LoaderError(output)
    return output
