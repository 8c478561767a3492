"""The chips that the game runs on, and whether a board has one with a suitable MicroPython."""

from typing import NamedTuple

from mpremote.transport_serial import SerialTransport

from tools.board.build import MPY_VERSION
from tools.board.link import Link, refuse
from tools.board.scripts.install import OLDEST_MICROPYTHON, board_refusal, chip_family
from tools.common.wording import manual


class Chip(NamedTuple):
    name: str
    offset: int  # of the bootloader in the flash, which is where MicroPython's .bin begins
    build: str  # its name on micropython.org


CHIPS = {
    "ESP32": Chip("ESP32", 0x1000, "ESP32_GENERIC"),
    "ESP32-S3": Chip("ESP32-S3", 0, "ESP32_GENERIC_S3"),
}


def check_board(board: Link) -> None:
    name, version, blocks = board.eval(
        "(sys.implementation.name, tuple(sys.implementation.version)[:2], os.statvfs('/')[2])"
    )
    chip = chip_of(board)
    if refusal := board_refusal(name, chip, version, blocks):
        if name == "micropython" and chip not in CHIPS:
            refusal += f" This is {board.device_name}: --port chooses another (PORT=... for make)."
        elif name != "micropython" or version < OLDEST_MICROPYTHON:
            refusal += f" {manual('micropython.md')} says how."
        refuse(board, refusal)


def chip_of(board: Link) -> str:
    return chip_family(*board.eval("(sys.platform, os.uname().machine)"))


def reads_our_bytecode(board: SerialTransport) -> bool:
    return bool(board.eval("getattr(sys.implementation, '_mpy', 0) & 0xFF") == MPY_VERSION)
