"""Builds the table that says where each bit of the canvas belongs in a panel's own buffer."""

from array import array

from deck import HEIGHT, WIDTH
from deck.panels import FRAME_BYTES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Tiles = dict[str, Any]  # as in deck.json


def bit_table(tiles: "Tiles", swap: bool, bit_of: "Callable[[int, int], int]") -> "array[int]":
    """`bit_of(led, color)` places the red (0) or green (1) bit of the chain's nth LED."""
    table = array("H", range(FRAME_BYTES * 8))
    for cell in range(WIDTH * HEIGHT):
        led = _led_at(cell % WIDTH, cell // WIDTH, tiles)
        table[2 * cell + swap] = bit_of(led, 0)
        table[2 * cell + 1 - swap] = bit_of(led, 1)
    return table


def _led_at(x: int, y: int, tiles: "Tiles") -> int:
    width, height = tiles["width"], tiles["height"]
    across, down = WIDTH // width, HEIGHT // height
    column = across - 1 - x // width if "right" in tiles["start"] else x // width
    row = down - 1 - y // height if "bottom" in tiles["start"] else y // height
    place, line, length = (column, row, across) if tiles["order"] == "rows" else (row, column, down)
    turned = line % 2 and tiles.get("upside_down")
    tile = _count_along(place, line, length, turned or tiles["zigzag"])

    x, y = x % width, y % height
    if turned:
        x, y = width - 1 - x, height - 1 - y
    for _ in range(tiles["rotation"] // 90):  # turn the tile back, a quarter at a time
        x, y = y, width - 1 - x
        width, height = height, width
    if tiles["mirror"]:
        x = width - 1 - x
    return int(tile * width * height + _count_along(x, y, width, tiles["serpentine"]))


def _count_along(place: int, line: int, length: int, zigzag: bool) -> int:
    return line * length + (length - 1 - place if zigzag and line % 2 else place)
