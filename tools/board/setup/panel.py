"""Finds the panel's protocol, polarity, layout and colour order."""

from collections.abc import Mapping, Sequence
from functools import partial

from host_sim.cpython.framebuf import GS2_HMSB, FrameBuffer
from host_sim.portable.frames import AMBER, GREEN, HEIGHT, RED, WIDTH
from tools.board.setup.deck_json import DeckJson
from tools.board.setup.patterns import SHAPE, Layout, Pattern, Spot, layouts, next_pattern
from tools.board.setup.pins import Config, Pins, Probe
from tools.board.setup.prompts import OtherPinsError, choose, say
from tools.common.errors import UserError
from tools.formats.deck_file import NO_OLED, OLEDS, PANELS

_NONE = "None of these"
_NOTHING = "Nothing, or anything else"
_RINGS = "Eight small hollow squares"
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
_WRONG_LAYOUT = (
    "The panel does not match any layout that fits the answers. One may have been mistaken: hold "
    "the board the way you play, and run setup again. Then check that each tile's output goes to "
    "the next one's input, and that all tiles are mounted the same way up."
)
_OLED_ANSWERS = [
    "Yes",
    "Yes, but upside down",
    "No: it is dark, or has noise, or one side of the frame is thinner than the other",
]
PICTURE = """\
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


def find_panel(probe: Probe, deck: DeckJson, pins: Pins) -> None:
    """Puts the panel and its tiles in `deck`. One wire is a WS2812, and two an OLED."""
    try:
        wires, candidates = _find_wires(probe, deck, pins)
        if len(wires) == 2:
            _find_oled(probe, deck, *wires)
        else:
            _find_layout(probe, deck, candidates or _find_clocked_protocol(probe, deck, wires))
            _confirm(probe, deck)
    finally:
        probe("dark", deck.panel_config()["panel"])


def _find_wires(probe: Probe, deck: DeckJson, pins: Pins) -> tuple[list[int], Sequence[Layout]]:
    """The panel's pins, and the layouts that are left if it is a WS2812.

    A WS2812 is tried first: other panels ignore its signal, but SPI or I2C could light it at full
    power.
    """
    groups = SHAPE.group(layouts("serial"))
    leds, oled = deck.usual_pins("serial"), deck.usual_pins("ssd1306")[:2]
    is_oled = "It is an OLED screen, with SDA on pin {} and SCL on {}".format(*oled)
    looks = [*groups, is_oled, _NOTHING]
    where = (
        "LEDs are taken to have data on pin {}, clock on {} and latch (CS) on {}; a WS2812 has "
        "only data. If your panel is on other pins, type p and its pins in place of an answer: "
        '"p DATA" for a WS2812, "p SDA SCL" for an OLED, "p DATA CLOCK LATCH" for any other. '
    ).format(*leds)
    question, wires = where + SHAPE.question, leds[:1]
    while len(wires) == 1:
        deck.choose_panel("ws2812", wires)
        show = partial(probe, "light", deck.panel_config(), _lit(deck.config(), SHAPE))
        try:
            look = looks[choose(question, looks, show, pins.parse)]
        except OtherPinsError as typed:
            wires = leds = typed.pins
            question, looks = SHAPE.question, [*groups, _NOTHING]
            continue
        if look in groups:
            return wires, groups[look]
        if len(leds) == 1:
            raise UserError(f"No WS2812 panel answered.\n{_wiring_advice(deck.config())}")
        wires = oled if look == is_oled else leds
    return wires, ()


def _find_clocked_protocol(probe: Probe, deck: DeckJson, wires: list[int]) -> Sequence[Layout]:
    # One question serves three panels. The words for a MAX7219 are followed at once by the serial
    # frame, which ends in zeros. To a MAX7219 those mean "do nothing", and they are all that a
    # scanned panel keeps: it is dark, unless rows and columns are both on when low. No bits are
    # dark for all four polarities.
    groups = SHAPE.group(layouts("serial"))
    deck.choose_panel("serial", wires)
    serial = deck.panel_config()
    looks = [*groups, _RINGS, _ALL_LIT, _NOTHING]
    show = partial(probe, "light_either", serial, _lit(serial, SHAPE))
    look = looks[choose(f"Now the signals for other kinds of panel. {SHAPE.question}", looks, show)]
    if look in groups:
        return groups[look]
    if look == _RINGS:
        deck.choose_panel("max7219", wires)
        return layouts("max7219")

    # Last, since the scan's 0xFF bytes put a MAX7219 in its test mode, at full current.
    deck.choose_panel("scanned", wires)
    row_on, column_on = ("low", "low") if look == _ALL_LIT else _find_polarity(probe, deck, serial)
    deck.update("panel", {"row_on": row_on, "column_on": column_on})
    probe("light", deck.panel_config(), _frame_of({}))
    return layouts("scanned")


def _find_layout(probe: Probe, deck: DeckJson, candidates: Sequence[Layout]) -> None:
    while len(candidates) > 1:
        pattern = next_pattern(tuple(candidates))
        groups = pattern.group(candidates)
        looks = [*groups, _NONE]
        show = partial(probe, "light", deck.panel_config(), _lit(deck.config(), pattern))
        if (look := looks[choose(pattern.question, looks, show)]) == _NONE:
            advice = _wiring_advice(deck.config())
            raise UserError(f"{_WRONG_LAYOUT}\nDid the picture never change? {advice}")
        candidates = groups[look]
    deck.update("tiles", candidates[0].tiles)


def _find_polarity(probe: Probe, deck: DeckJson, serial: Config) -> tuple[str, str]:
    deck.update("panel", {"row_on": "high", "column_on": "low"})
    guess = deck.panel_config()
    choice = choose(
        "Watch the panel: in a moment it flashes, once. Missed it? Type r. What did it show?",
        [*_POLARITIES, _NOTHING],
        partial(probe, "flash", guess, _frame_of(dict.fromkeys(_SQUARES, AMBER)), serial),
    )
    if choice == len(_POLARITIES):
        raise UserError(f"No kind of panel answered.\n{_wiring_advice(guess)}")
    return list(_POLARITIES.values())[choice]


def _wiring_advice(config: Config) -> str:
    wires = (
        "data on pin {data}, at its DIN end"
        if PANELS[config["panel"]["type"]]["wires"] == ("data",)
        else "data on pin {data}, clock on {clock} and latch on {latch}"
    ).format(**config["panel"])
    return (
        f"Check the panel's power, that it shares a ground with the board, and its wires: {wires}. "
        "If it is on other pins, run setup again and type them at the first question."
    )


def _lit(config: Config, pattern: Pattern) -> bytes:
    spots = Layout.of(config["tiles"]).spots(pattern.leds)
    return _frame_of(dict.fromkeys(spots, AMBER))  # amber is the same in either colour order


def _confirm(probe: Probe, deck: DeckJson) -> None:
    one_color = PANELS[deck.config()["panel"]["type"]]["one_color"]
    yes = ["Yes"] if one_color else ["Yes, and the F is red", "Yes, and the F is green"]
    choice = choose(
        f"{PICTURE}\n\nDoes the panel show this: a frame, an F, and an arrow to the right?",
        [*yes, "No"],
        partial(probe, "light", deck.panel_config(), _picture_frame()),
    )
    if choice == len(yes):
        raise UserError(_WRONG_LAYOUT)
    deck.update("panel", {"swap_colors": choice == 1})


def _find_oled(probe: Probe, deck: DeckJson, sda: int, scl: int) -> None:
    if not probe("oled_answers", sda, scl):
        if not probe("oled_answers", scl, sda):
            raise UserError(
                f"{NO_OLED}, with SDA on pin {sda} and SCL on {scl}. Check "
                "those wires, its 3.3 V and its ground. It must be the I2C kind, with four pins."
            )
        sda, scl = scl, sda
        say(f"The OLED answers with SDA on pin {sda} and SCL on {scl}, so those are used.")
    for kind in OLEDS:  # the commoner comes first
        deck.choose_panel(kind, [sda, scl])
        look = choose(
            f"{PICTURE}\n\nDoes the screen show this, driven as an {kind.upper()}?",
            _OLED_ANSWERS,
            partial(probe, "light", deck.panel_config(), _picture_frame()),
        )
        if look < 2:
            deck.update("tiles", {"rotation": 180 * look})
            return
    raise UserError(
        "The OLED answers, but neither as an SSD1306 nor as an SH1106 of 128x64 pixels, and only "
        "those are supported. Check what its seller calls it."
    )


def _picture_frame() -> bytes:
    picture = {
        (x, y): AMBER if x in (0, WIDTH - 1) or y in (0, HEIGHT - 1) else RED if x < 16 else GREEN
        for y, row in enumerate(PICTURE.splitlines())
        for x, mark in enumerate(row)
        if mark == "#"
    }
    return _frame_of(picture)


def _frame_of(colors: Mapping[Spot, int]) -> bytes:
    frame = bytearray(WIDTH * HEIGHT // 4)
    canvas = FrameBuffer(frame, WIDTH, HEIGHT, GS2_HMSB)
    for (x, y), color in colors.items():
        canvas.pixel(x, y, color)
    return bytes(frame)
