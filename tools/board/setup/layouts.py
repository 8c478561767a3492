"""Every way of laying out tiles, and what each would make of a test pattern."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, Self

from host_sim.portable.frames import WIDTH
from tools import firmware

Spot = tuple[int, int]

_bit_table = firmware.load("deck.panels.layout").bit_table
_SIZES = [(16, 16), (32, 16), (32, 8), (8, 8), (16, 8), (8, 16)]
_ARRANGEMENTS: dict[str, list[Any]] = {
    "mirror": [False, True],
    "zigzag": [False, True],
    "rotation": [0, 90, 180, 270],
    "order": ["rows", "columns"],
    "start": ["top-left", "top-right", "bottom-left", "bottom-right"],
}
_FIRST_TILE_AT_ORIGIN = {"zigzag": False, "order": "rows", "start": "top-left"}
_PLAIN_TILE = {"mirror": False, "rotation": 0, "serpentine": False}


@cache
def _cells(**tiles: object) -> list[int]:
    led_at = _bit_table(tiles, False, lambda led, _color: led)[::2]
    return sorted(range(len(led_at)), key=led_at.__getitem__)


@dataclass(frozen=True, eq=False)
class Layout:
    tiles: dict[str, Any]
    cells: tuple[int, ...]  # where each LED of the chain is, counted row by row

    @classmethod
    def of(cls, tiles: dict[str, Any]) -> Self:
        """Joins the order within a tile to the order of the tiles: there are few of either."""
        size = tiles["width"] * tiles["height"]
        within = _cells(**tiles | _FIRST_TILE_AT_ORIGIN)[:size]
        corners = _cells(**tiles | _PLAIN_TILE)
        cells: list[int] = []
        for at in range(0, len(corners), size):
            way = 1 if corners[at] < corners[at + 1] else -1  # -1 on a board that is upside down
            cells += [corners[at] + way * cell for cell in within]
        return cls(tiles, tuple(cells))

    def spots(self, leds: Iterable[int]) -> set[Spot]:
        return {(self.cells[led] % WIDTH, self.cells[led] // WIDTH) for led in leds}


@cache
def layouts(kind: str) -> tuple[Layout, ...]:
    """Of descriptions that come to the same wiring, the plainest is kept."""
    found: dict[tuple[int, ...], Layout] = {}
    choices = dict(_ARRANGEMENTS)
    sizes = [(8, 8)] if kind in ("scanned", "max7219") else _SIZES
    windings = [False, True] if len(sizes) > 1 else [False]
    if kind == "max7219":
        choices["upside_down"] = [False, True]
    for (width, height), serpentine, *rest in product(sizes, windings, *choices.values()):
        tiles = {"width": width, "height": height, "serpentine": serpentine}
        tiles.update(zip(choices, rest, strict=True))
        layout = Layout.of(tiles)
        found.setdefault(layout.cells, layout)
    return tuple(found.values())
