"""The chips that the game runs on, and whether a board has one with a suitable MicroPython."""

import re
from typing import NamedTuple

from mpremote.transport_serial import SerialTransport

from tools.board.build import MPY_VERSION
from tools.board.link import (
    Link,
)
from tools.common.errors import UserError
from tools.common.wording import manual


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


def reads_our_bytecode(board: SerialTransport) -> bool:
    return bool(board.eval("getattr(sys.implementation, '_mpy', 0) & 0xFF") == MPY_VERSION)
