"""Every possible layout of tiles, and the test patterns that tell them apart."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import product
from typing import Any, Self

from host_sim.portable.frames import HEIGHT, WIDTH
from tools import firmware
from tools.formats.deck_file import PANELS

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
_SIDE = 8
_BLOCK = _SIDE * _SIDE
_BLOCKS = WIDTH * HEIGHT // _BLOCK
_GAP = 3
_MOST_OPTIONS = 8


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
        """Combines two cached orders, for speed: that within a tile, and that of the tiles."""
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
def layouts(kind: str, rare: bool = False) -> tuple[Layout, ...]:
    """Where several settings give the same wiring, only the simplest is kept.

    `rare` adds lines of tiles that are upside down, which is common only with MAX7219 boards.
    """
    found: dict[tuple[int, ...], Layout] = {}
    choices = dict(_ARRANGEMENTS)
    sizes = [(8, 8)] if PANELS[kind]["only_8x8"] else _SIZES
    windings = [False, True] if len(sizes) > 1 else [False]
    if rare or "upside_down" in PANELS[kind]["tiles"]:
        choices["upside_down"] = [False, True]
    for (width, height), serpentine, *rest in product(sizes, windings, *choices.values()):
        tiles = {"width": width, "height": height, "serpentine": serpentine}
        tiles.update(zip(choices, rest, strict=True))
        layout = Layout.of(tiles)
        found.setdefault(layout.cells, layout)
    return tuple(found.values())


@dataclass(frozen=True)
class Pattern:
    question: str
    leds: Sequence[int]
    describe: Callable[[set[Spot]], str]

    def group(self, candidates: Sequence[Layout]) -> dict[str, tuple[Layout, ...]]:
        """The layouts, by what the pattern would look like on each."""
        groups: dict[str, list[Layout]] = {}
        for layout in candidates:
            groups.setdefault(self.describe(layout.spots(self.leds)), []).append(layout)
        return {look: tuple(groups[look]) for look in sorted(groups)}


def _bounds(lit: set[Spot]) -> tuple[range, range]:
    xs, ys = zip(*lit, strict=True)
    return range(min(xs), max(xs) + 1), range(min(ys), max(ys) + 1)


def _shape(lit: set[Spot]) -> str:
    xs, ys = _bounds(lit)
    return f"One block, {len(xs)} LEDs wide and {len(ys)} high"


def _gap(lit: set[Spot]) -> str:
    xs, ys = _bounds(lit)
    across, down = _bounds({(x, y) for x in xs for y in ys} - lit)
    side = "left" if xs[0] in across else "right"
    level = "top" if ys[0] in down else "bottom"
    return f"At the {level} {side}, {'horizontal' if len(down) == 1 else 'vertical'}"


def _solidity(lit: set[Spot]) -> str:
    xs, ys = _bounds(lit)
    return "Solid" if len(lit) == len(xs) * len(ys) else "Stripes, from one side and then the other"


def _sketch(lit: set[Spot]) -> str:
    return (
        "\n".join(
            " ".join("##" if (x, y) in lit else ".." for x in range(0, WIDTH, _SIDE))
            for y in range(0, HEIGHT, _SIDE)
        )
        + "\n"
    )


SHAPE = Pattern("What does the panel show?", range(_BLOCK), _shape)
_ORIENTATION = Pattern(
    f"At one corner of the lit block, a line of {_GAP} LEDs is dark. Which corner, and which way?",
    range(_GAP, _BLOCK),
    _gap,
)
# The last module is on the second board, which may be mounted upside down.
_LAST_ORIENTATION = replace(
    _ORIENTATION, leds=range((_BLOCKS - 1) * _BLOCK + _GAP, _BLOCKS * _BLOCK)
)


@cache
def next_pattern(candidates: tuple[Layout, ...]) -> Pattern:
    """A pattern that tells some of these apart. They must all agree on SHAPE."""
    line = max(map(len, _bounds(candidates[0].spots(SHAPE.leds))))
    half_lines = [led for led in SHAPE.leds if led % line < line // 2]
    for pattern in _ORIENTATION, Pattern("Is the lit part solid?", half_lines, _solidity):
        if len(pattern.group(candidates)) > 1:
            return pattern
    squares = Pattern(
        f"Think of the panel as eight squares of {_SIDE} by {_SIDE} LEDs. Which are lit (##)?",
        _most_telling_squares(candidates, line * _SIDE),
        _sketch,
    )
    return squares if len(squares.group(candidates)) > 1 else _LAST_ORIENTATION


def _most_telling_squares(candidates: Sequence[Layout], band: int) -> list[int]:
    """Eight lines of a tile, which is `band` LEDs, always fill whole squares."""
    starts = range(0, _BLOCKS * _BLOCK, band)
    squares = [
        [_squares(layout, range(start, start + band)) for start in starts] for layout in candidates
    ]

    def cost(chosen: list[int]) -> tuple[bool, int, int]:
        looks = Counter(sum(bands[at] for at in chosen) for bands in squares)
        off_half = abs(2 * len(chosen) - len(starts))  # a half-lit panel leaves the easiest rest
        return len(looks) > _MOST_OPTIONS, max(looks.values()), off_half

    choices = [
        [at for at in range(len(starts)) if bits >> at & 1] for bits in range(1, 1 << len(starts))
    ]
    return [starts[at] + led for at in min(choices, key=cost) for led in range(band)]


def _squares(layout: Layout, leds: range) -> int:
    """The squares that these LEDs lie in, a bit for each."""
    return sum({1 << x // _SIDE * 2 + y // _SIDE for x, y in layout.spots(leds)})
