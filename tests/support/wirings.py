"""Ways to wire a board: with given changes, or at random."""

import copy
import random

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3, V1
from tools.board.setup.pins import panel_pins

SIZES = [(32, 16), (16, 16), (32, 8), (16, 8), (8, 16), (8, 8)]
POLARITIES = [(row, column) for row in ("high", "low") for column in ("high", "low")]
OLEDS = ("ssd1306", "sh1106")
KINDS = ("serial", "scanned", "ws2812", "max7219", *OLEDS)


def wired(base=V1, **changes):
    wiring = copy.deepcopy(base)
    for section, keys in changes.items():
        wiring[section].update(keys)
    return wiring


def built(kind, base=V1, **changes):
    """A board with this kind of panel, on its usual pins unless `changes` moves it."""
    wiring = wired(base, panel={"type": kind})
    if kind in OLEDS:
        data, clock = (21, 22) if base is V1 else (8, 9)
        wiring["panel"].update(data=data, clock=clock)
        wiring["tiles"].update(width=32, height=16)
        wiring["buttons"]["y"] = None  # the S3 has it on pin 8
    elif kind in ("scanned", "max7219"):
        wiring["tiles"].update(width=8, height=8)
    return wired(wiring, **changes)


def scanned(row_on="high", column_on="low"):
    return wired(S3, panel={"row_on": row_on, "column_on": column_on})


def random_wiring(seed):
    dice = random.Random(seed)

    def coins(*keys):
        return {key: dice.random() < 0.5 for key in keys}

    kind = KINDS[seed % 6]
    wiring = built(kind, (V1, S3)[seed // 6 % 2])
    panel, tiles = wiring["panel"], wiring["tiles"]
    if kind in OLEDS:
        tiles["rotation"] = dice.choice([0, 180])
        panel["address"] = dice.choice([0x3C, 0x3D])
    else:
        panel["row_on"], panel["column_on"] = dice.choice(POLARITIES)
        tiles.update(
            start=dice.choice(["top-left", "top-right", "bottom-left", "bottom-right"]),
            order=dice.choice(["rows", "columns"]),
            rotation=dice.choice([0, 90, 180, 270]),
            **coins("zigzag", "mirror"),
        )
        if kind == "max7219":
            tiles.update(coins("upside_down"))
        else:
            panel.update(coins("swap_colors"))
        if kind in ("serial", "ws2812"):
            tiles["width"], tiles["height"] = dice.choice(SIZES)
            tiles.update(coins("serpentine"))

    chip = Board(wiring).chip
    console = {1, 3} if wiring["board"] == V1["board"] else {19, 20, 43, 44}
    free = set(chip.pins) - set(chip.flash_pins) - console

    def take(among):
        free.remove(pin := dice.choice(sorted(free & set(among))))
        return pin

    digital = free - set(chip.input_only)
    if dice.random() < 0.5:
        panel.update({wire: take(digital) for wire in ("data", "clock", "latch")})
    free -= panel_pins(wiring)
    for name in "stick", "stick2":
        if stick := wiring[name]:
            stick.update(x=take(chip.adc), y=take(chip.adc), click=take(digital))
            stick.update(coins("swap", "invert_x", "invert_y"))
    controls = dice.choice(["all", "all", "one stick", "dpad", "click"])
    if controls != "all":
        wiring["stick2"] = None
    if controls == "dpad":
        wiring["stick"] = None
        wiring["dpad"] = {way: take(digital) for way in ("up", "right", "down", "left")}
    count = {"all": 4, "click": 0}.get(controls, dice.randint(1, 4))
    wiring["buttons"] = {
        name: take(digital) if at < count else None for at, name in enumerate("abxy")
    }
    return wiring
