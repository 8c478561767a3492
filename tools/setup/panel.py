"""Finds the panel's protocol, polarity, layout and colour order."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from host_sim.cpython.framebuf import GS2_HMSB, FrameBuffer
from host_sim.portable.frames import AMBER, GREEN, HEIGHT, RED, WIDTH
from tools.errors import UserError
from tools.setup.deck_json import DeckJson
from tools.setup.layouts import Layout, Spot, layouts
from tools.setup.patterns import SHAPE, Pattern, next_pattern
from tools.setup.probe import Config, Probe
from tools.setup.prompts import choose
from tools.wording import manual

_NONE = "None of these"
_ALL_LIT = "Every LED is lit: choose this at once, to turn them off"
_SQUARES = {
    (x, y) for x in range(WIDTH) for y in range(HEIGHT) if 2 <= x % 8 < 6 and 2 <= y % 8 < 6
}
# What each row and column polarity makes of _SQUARES when it is driven as high and low.
_POLARITIES = {
    "Eight small lit squares on a dark panel": ("high", "low"),
    "Eight small dark squares on a lit panel": ("high", "high"),
    "The whole panel lit up, though perhaps unevenly": ("low", "high"),
}
_PICTURE = """\
################################
#..............................#
#...#########..................#
#...#########..........#.......#
#...##.................##......#
#...##.................###.....#
#...##.................####....#
#...#######.....############...#
#...#######.....############...#
#...##.................####....#
#...##.................###.....#
#...##.................##......#
#...##.................#.......#
#...##.........................#
#..............................#
################################"""
_WRONG_LAYOUT = (
    "The panel does not match any layout that fits the answers. One may have been mistaken: hold "
    "the board the way you play, and run setup again. Then check that each tile's output goes to "
    "the next one's input, and that all tiles are mounted the same way up."
)


def find_panel(probe: Probe, deck: DeckJson) -> None:
    """Puts the panel and its tiles in `deck`."""
    try:
        candidates = _find_protocol(probe, deck)
        while len(candidates) > 1:
            pattern = next_pattern(candidates)
            groups = pattern.sort(candidates)
            look = _ask(probe, deck.config(), pattern, [*groups, _NONE])
            if look == _NONE:
                advice = _wiring_advice(deck.config())
                raise UserError(f"{_WRONG_LAYOUT}\nDid the picture never change? {advice}")
            candidates = groups[look]
        deck.update("tiles", candidates[0].tiles)
        _confirm(probe, deck)
    finally:
        probe("dark")


def _find_protocol(probe: Probe, deck: DeckJson) -> tuple[Layout, ...]:
    # WS2812 goes first: its signal means nothing to shift registers, but theirs could light it
    # at full power.
    groups = SHAPE.sort(layouts(scanned=False))
    deck.choose_panel("ws2812")
    if (
        look := _ask(probe, deck.config(), SHAPE, [*groups, "Nothing, or anything else"])
    ) in groups:
        return groups[look]

    # A scanned panel keeps only the last 24 bytes of this frame. They are zeros, which leave it
    # dark unless rows and columns are both on when low. No bits are dark for all four polarities.
    deck.choose_panel("serial")
    serial = deck.config()
    again = replace(SHAPE, question=f"Now the signal for another kind of panel. {SHAPE.question}")
    look = _ask(probe, serial, again, [*groups, _ALL_LIT, "Nothing, or anything else"])
    if look in groups:
        return groups[look]

    deck.choose_panel("scanned")
    row_on, column_on = ("low", "low") if look == _ALL_LIT else _find_polarity(probe, deck, serial)
    deck.update("panel", {"row_on": row_on, "column_on": column_on})
    probe("light", deck.config(), _frame({}))
    return layouts(scanned=True)


def _find_polarity(probe: Probe, deck: DeckJson, serial: Config) -> tuple[str, str]:
    deck.update("panel", {"row_on": "high", "column_on": "low"})
    guess = deck.config()
    choice = choose(
        "Watch the panel: in a moment it flashes, once. Missed it? Type r. What did it show?",
        [*_POLARITIES, "Nothing, or anything else"],
        partial(probe, "flash", guess, _frame(dict.fromkeys(_SQUARES, AMBER)), serial),
    )
    if choice == len(_POLARITIES):
        raise UserError(f"No kind of panel answered.\n{_wiring_advice(guess)}")
    return list(_POLARITIES.values())[choice]


def _wiring_advice(config: Config) -> str:
    return (
        "Check the panel's power, that it shares a ground with the board, and its wires: data on "
        "pin {data}, clock on {clock} and latch on {latch} (a WS2812 panel has only data, at its "
        "DIN end). If yours are on other pins, put them in deck.json first: see {page}."
    ).format(**config["panel"], page=manual("setup.md"))


def _ask(probe: Probe, config: Config, pattern: Pattern, looks: Sequence[str]) -> str:
    lit = Layout.of(config["tiles"]).spots(pattern.leds)
    frame = _frame(dict.fromkeys(lit, AMBER))  # amber is the same in either colour order
    return looks[choose(pattern.question, looks, partial(probe, "light", config, frame))]


def _confirm(probe: Probe, deck: DeckJson) -> None:
    picture = {
        (x, y): AMBER if x in (0, WIDTH - 1) or y in (0, HEIGHT - 1) else RED if x < 16 else GREEN
        for y, row in enumerate(_PICTURE.splitlines())
        for x, mark in enumerate(row)
        if mark == "#"
    }
    choice = choose(
        f"{_PICTURE}\n\nDoes the panel show this: a frame, an F, and an arrow to the right?",
        ["Yes, and the F is red", "Yes, and the F is green", "No"],
        partial(probe, "light", deck.config(), _frame(picture)),
    )
    if choice == 2:
        raise UserError(_WRONG_LAYOUT)
    deck.update("panel", {"swap_colors": choice == 1})


def _frame(colors: Mapping[Spot, int]) -> bytes:
    frame = bytearray(WIDTH * HEIGHT // 4)
    canvas = FrameBuffer(frame, WIDTH, HEIGHT, GS2_HMSB)
    for (x, y), color in colors.items():
        canvas.pixel(x, y, color)
    return bytes(frame)
