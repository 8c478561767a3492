"""Where each bit of the canvas belongs in a panel's own buffer."""

from array import array

from micropython import const

from deck.panels import FRAME_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from deck.boards import Config

_WIDTH = const(32)
_HEIGHT = const(16)
# For each byte: how many bits are set, and which is the lowest. `byte & -byte` keeps only that
# bit, and bin() writes it as "0b1" and a zero for each place.
_ONES = bytes([bin(byte).count("1") for byte in range(256)])
_LOWEST = bytes([len(bin(byte & -byte)) - 3 for byte in range(256)])


def bit_table(config: "Config", bit_of: "Callable[[int, int], int]") -> "array[int]":
    """`bit_of(led, color)` places the red (0) or green (1) bit of the chain's nth LED."""
    swap = config["panel"]["swap_colors"]
    table = array("H", range(FRAME_BYTES * 8))
    for cell in range(_WIDTH * _HEIGHT):
        led = _led_at(cell % _WIDTH, cell // _WIDTH, config["tiles"])
        table[2 * cell + swap] = bit_of(led, 0)
        table[2 * cell + 1 - swap] = bit_of(led, 1)
    return table


def _led_at(x: int, y: int, tiles: "Config") -> int:
    width, height = tiles["width"], tiles["height"]
    across, down = _WIDTH // width, _HEIGHT // height
    column = across - 1 - x // width if "right" in tiles["start"] else x // width
    row = down - 1 - y // height if "bottom" in tiles["start"] else y // height
    if tiles["order"] == "rows":
        tile = _count_along(column, row, across, tiles["zigzag"])
    else:
        tile = _count_along(row, column, down, tiles["zigzag"])

    x, y = x % width, y % height
    for _ in range(tiles["rotation"] // 90):  # turn the tile back, a quarter at a time
        x, y = y, width - 1 - x
        width, height = height, width
    if tiles["mirror"]:
        x = width - 1 - x
    return int(tile * width * height + _count_along(x, y, width, tiles["serpentine"]))


def _count_along(place: int, line: int, length: int, back_and_forth: bool) -> int:
    return line * length + (length - 1 - place if back_and_forth and line % 2 else place)


class Mirror:
    """Keeps a panel's buffer in step with the canvas by flipping only the bits that changed."""

    def __init__(self, table: "array[int]", buffer: bytearray) -> None:
        """The buffer must hold a dark frame, whichever bits that takes."""
        self.buffer = buffer
        self.level = 1  # what a lit bit writes at its place
        self.lit = 0  # counts red and green apart
        self._table = table
        self._frame = bytearray(FRAME_BYTES)

    def update(self, frame: bytearray) -> None:
        known = self._frame
        at = 0
        for byte in frame:
            if byte != known[at]:
                self._flip(at, byte)
            at += 1

    def _flip(self, at: int, byte: int) -> None:
        changed = byte ^ self._frame[at]
        self.lit += _ONES[byte] - _ONES[self._frame[at]]
        self._frame[at] = byte
        at *= 8
        while changed:
            bit = self._table[at + _LOWEST[changed]]
            self.buffer[bit >> 3] ^= self.level << (bit & 7)
            changed &= changed - 1  # clears the lowest bit
