"""Where each bit of the canvas belongs in a panel's own buffer.

A driver imports this inside its constructor, so that it is forgotten once the table is made.
"""

from array import array

from micropython import const

from deck.panels import FRAME_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from deck.boards import Config

_WIDTH = const(32)
_HEIGHT = const(16)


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
