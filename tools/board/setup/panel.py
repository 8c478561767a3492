"""Finds the panel's protocol, polarity, layout and colour order."""

from collections.abc import Mapping, Sequence
from functools import partial

from host_sim.cpython.framebuf import GS2_HMSB, FrameBuffer
from host_sim.portable.frames import AMBER, GREEN, HEIGHT, RED, WIDTH
from tools.board.setup.deck_json import DeckJson
from tools.board.setup.patterns import SHAPE, Layout, Pattern, Spot, layouts, next_pattern
from tools.board.setup.pins import Config, Pins, Probe
from tools.board.setup.prompts import OtherPinsError, ask_pin, choose, say
from tools.common.errors import UserError
from tools.formats.deck_file import NO_OLED, PANELS

_NONE = "None of these"
_NOTHING = "Nothing, or anything else (usual for MAX7219 modules and OLEDs)"
_RINGS = "Eight small hollow squares"
_FEWER_RINGS = "Small hollow squares, but fewer than eight"
_ALL_LIT = "Every LED is lit (this answer turns them off)"
_LIT_SQUARES = "Eight small lit squares on a dark panel"
_SQUARES = {
    (x, y) for x in range(WIDTH) for y in range(HEIGHT) if 2 <= x % 8 < 6 and 2 <= y % 8 < 6
}
# What each row and column polarity makes of _SQUARES when it is driven as high and low.
_POLARITIES = {
    _LIT_SQUARES: ("high", "low"),
    "Eight small dark squares on a lit panel": ("high", "high"),
    "The whole panel lit up, though perhaps unevenly": ("low", "high"),
}
_WRONG_LAYOUT = (
    "The panel does not match any layout that fits the answers. One may have been mistaken: hold "
    "the board the way you play, and run setup again. Then check that each tile's output goes to "
    "the next one's input, and that the tiles of a line are the same way up."
)
_TOO_SMALL = (
    "The game needs 32 by 16 LEDs: two panels of 16x16 or 32x8, two 4-in-1 boards, or eight 8x8 "
    "modules. Add what is missing. If it is all there, check the power of the first dark one, and "
    "the wires to its input from the output of the one before."
)
# The rotation and mirroring that mend each look.
_OLED_LOOKS = {
    "Yes": (0, False),
    "Yes, but upside down: the F is on its head, on the right": (180, False),
    "Yes, but mirrored: the F is backwards, on the right": (0, True),
    "Yes, but flipped: the F is on its head, on the left": (180, True),
}
_OLED_WRONG = "No: it is dark, or has noise, or one side of the frame is thinner than the other"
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
    saved = deck.panel_config()
    try:
        wires, candidates = _find_wires(probe, deck, pins)
        if len(wires) == 2:
            _find_oled(probe, deck, pins, *wires)
        else:
            candidates = candidates or _recognise_active_low(probe, deck, wires, saved)
            _find_layout(probe, deck, candidates or _find_clocked_protocol(probe, deck, wires))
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


def _recognise_active_low(
    probe: Probe, deck: DeckJson, wires: list[int], saved: Config
) -> Sequence[Layout]:
    """Spares a panel that deck.json knows the search that would light all of it.

    If deck.json is wrong, this sends nothing that the game does not send already.
    """
    known = {"type": "scanned", "row_on": "low", "column_on": "low"}
    known_wires = [saved["panel"].get(wire) for wire in ("data", "clock", "latch")]
    if wires != known_wires or any(saved["panel"].get(key) != known[key] for key in known):
        return ()
    deck.choose_panel("scanned", wires)
    deck.update("panel", known)
    choice = choose(
        "Now the panel is driven as deck.json says. What does it show?",
        [_LIT_SQUARES, _NOTHING],
        partial(probe, "light", deck.panel_config(), _frame_of(dict.fromkeys(_SQUARES, AMBER))),
    )
    return layouts("scanned") if choice == 0 else ()


def _find_clocked_protocol(probe: Probe, deck: DeckJson, wires: list[int]) -> Sequence[Layout]:
    # One question serves three panels. The words for a MAX7219 are followed at once by the serial
    # frame, which ends in zeros. To a MAX7219 those mean "do nothing", and they are all that a
    # scanned panel keeps: it is dark, unless rows and columns are both on when low. No bits are
    # dark for all four polarities, so only an answer can turn that one off, and it comes first.
    groups = SHAPE.group(layouts("serial"))
    deck.choose_panel("serial", wires)
    serial = deck.panel_config()
    looks = [_ALL_LIT, *groups, _RINGS, _FEWER_RINGS, _NOTHING]
    show = partial(probe, "light_either", serial, _lit(serial, SHAPE))
    question = "If every LED lights now, answer 1 at once. These are the signals for other kinds"
    look = looks[choose(f"{question} of panel. {SHAPE.question}", looks, show)]
    if look in groups:
        return groups[look]
    if look == _FEWER_RINGS:
        raise UserError(f"Those are MAX7219 modules, but fewer than eight answer. {_TOO_SMALL}")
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
    """The usual layouts take fewer questions, so the rest are tried only if none of them fits."""
    if _narrow(probe, deck, candidates):
        return
    _check_whole(probe, deck)
    say("The whole panel answers. Here are the questions again, with some rarer layouts too.")
    (shape,) = SHAPE.group(candidates)
    every = layouts(deck.config()["panel"]["type"], rare=True)
    if not _narrow(probe, deck, SHAPE.group(every)[shape]):
        advice = _wiring_advice(deck.config())
        raise UserError(f"{_WRONG_LAYOUT}\nDid the picture never change? {advice}")


def _check_whole(probe: Probe, deck: DeckJson) -> None:
    choice = choose(
        "That was not expected. Now every LED should be lit. How many are?",
        ["All of 32 by 16", "Only a part, or the panel is smaller", "None, or nothing changed"],
        partial(probe, "light", deck.panel_config(), b"\xff" * (WIDTH * HEIGHT // 4)),
    )
    if choice == 1:
        raise UserError(f"Only a part of the panel answers. {_TOO_SMALL}")
    if choice == 2:
        raise UserError(f"The panel does not follow the patterns. {_wiring_advice(deck.config())}")


def _narrow(probe: Probe, deck: DeckJson, candidates: Sequence[Layout]) -> bool:
    """Whether one of these is the panel's layout."""
    while len(candidates) > 1:
        pattern = next_pattern(tuple(candidates))
        groups = pattern.group(candidates)
        looks = [*groups, _NONE]
        show = partial(probe, "light", deck.panel_config(), _lit(deck.config(), pattern))
        if (look := looks[choose(pattern.question, looks, show)]) == _NONE:
            return False
        candidates = groups[look]
    deck.update("tiles", candidates[0].tiles)
    return _confirm(probe, deck)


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


def _confirm(probe: Probe, deck: DeckJson) -> bool:
    one_color = PANELS[deck.config()["panel"]["type"]]["one_color"]
    yes = ["Yes"] if one_color else ["Yes, and the F is red", "Yes, and the F is green"]
    choice = choose(
        f"{PICTURE}\n\nDoes the panel show this: a frame, an F, and an arrow to the right?",
        [*yes, "No"],
        partial(probe, "light", deck.panel_config(), _picture_frame()),
    )
    if choice == len(yes):
        return False
    deck.update("panel", {"swap_colors": choice == 1})
    return True


def _find_oled(probe: Probe, deck: DeckJson, pins: Pins, sda: int, scl: int) -> None:
    wires = _wake_oled(probe, deck, pins.fit_for("output") - {sda, scl}, sda, scl)
    if wires["data"] != sda:
        say(f"The OLED answers with SDA on pin {scl} and SCL on {sda}, so those are used.")
    for kind in "ssd1306", "sh1106":  # the commoner first. An SSD1309 is driven like it.
        deck.choose_panel(kind, [])
        deck.update("panel", wires)
        look = choose(
            f"{PICTURE}\n\nDoes the screen show this, driven as an {kind.upper()}?",
            [*_OLED_LOOKS, _OLED_WRONG],
            partial(probe, "light", deck.panel_config(), _picture_frame()),
        )
        if look < len(_OLED_LOOKS):
            rotation, mirror = list(_OLED_LOOKS.values())[look]
            deck.update("tiles", {"rotation": rotation, "mirror": mirror})
            return
    raise UserError(
        "The OLED answers, but neither as an SSD1306 nor as an SH1106 of 128x64 pixels, and only "
        "those are supported. Check what its seller calls it."
    )


def _wake_oled(probe: Probe, deck: DeckJson, free: set[int], sda: int, scl: int) -> Config:
    """The pins on which it answers."""
    deck.choose_panel("ssd1306", [sda, scl])
    known = deck.config()["panel"].get("reset")
    reset = known if known in free else None
    while True:
        for data, clock in (sda, scl), (scl, sda):
            wires = {"data": data, "clock": clock, "reset": reset}
            if probe("oled_answers", deck.panel_config() | {"panel": wires}):
                return wires
        silent = f"{NO_OLED}, with SDA on pin {sda} and SCL on {scl}."
        reset = ask_pin(
            f"{silent} Some are silent until their reset pin (RES or RST) is driven. Which pin is "
            "that on? Many boards with a screen built in use 16.",
            "if it has none",
            free,
        )
        if reset is None:
            raise UserError(
                f"{silent} Check those wires, its 3.3 V and its ground. It must be the I2C kind."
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
