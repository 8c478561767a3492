"""The known panels and boards, and how deck.json overrides them. See docs/hardware.md.

This module is unloaded after boot, so the code that opens a panel is here and not in its driver.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck.panels import Panel
    from deck.panels.factory import Wires

    Config = dict[str, Any]

WIDTH = 32
HEIGHT = 16
DEFAULT_BOARD = {"ESP32": "matrixdeck-v1", "ESP32-S3": "matrixdeck-s3"}

PANEL = {
    "swap_colors": False,
    "row_on": "high",
    "column_on": "low",
    "brightness": 4,
    "max_ma": 300,
}
STICK = {
    "x": None,
    "y": None,
    "click": None,
    "swap": False,
    "invert_x": False,
    "invert_y": False,
    "push": 40,
    "release": 25,
}
_DPAD = {"up": None, "right": None, "down": None, "left": None}


# Each of these darkens its panel before the slow wires.table(): LEDs power up showing anything.


def _open_serial(wires: "Wires") -> "Panel":
    from deck.panels.serial import SerialPanel

    spi, latch, bus = wires.spi(4_000_000, lsb_first=True)
    direct = SerialPanel(spi, latch, bus)
    direct.darken()
    if wires.tiles == TILES["serial"] and not wires.panel["swap_colors"]:
        return direct
    return SerialPanel(spi, latch, bus, wires.table(lambda led, color: 2 * led + color))


def _open_scanned(wires: "Wires") -> "Panel":
    from machine import freq

    from deck.panels import scanned

    spi, latch, bus = wires.spi(4_000_000, latch=0)
    columns_off = 0xFF if wires.panel["column_on"] == "low" else 0
    rows_off = 0xFF if wires.panel["row_on"] == "low" else 0
    scanned.send_row(spi, latch, scanned.dark_row(columns_off, rows_off))
    freq(240_000_000)
    return scanned.ScannedPanel(spi, latch, bus, wires.table(scanned.bit_of), columns_off, rows_off)


def _open_ws2812(wires: "Wires") -> "Panel":
    from deck.panels import ws2812

    pin = wires.output("data", 0)
    ws2812.blank(pin)
    table = wires.table(ws2812.bit_of)
    return ws2812.Ws2812Panel(pin, table, wires.panel["brightness"], wires.panel["max_ma"])


def _open_max7219(wires: "Wires") -> "Panel":
    from deck.panels import max7219

    spi, latch, bus = wires.spi(1_000_000)  # slow, because 3.3 V signals are marginal for it
    max7219.blank(spi, latch)
    table, panel = wires.table(max7219.bit_of), wires.panel
    return max7219.Max7219Panel(spi, latch, bus, table, panel["brightness"], panel["max_ma"])


def _open_oled(wires: "Wires") -> "Panel":
    from deck.panels.oled import OledPanel

    sh1106, tiles = wires.panel["type"] == "sh1106", wires.tiles
    reset = wires.reset()
    return OledPanel(wires.i2c(), sh1106, tiles["rotation"] == 180, tiles["mirror"], reset)


_ONE_TILE = {
    "start": "top-left",
    "order": "rows",
    "zigzag": False,
    "rotation": 0,
    "mirror": False,
    "width": WIDTH,
    "height": HEIGHT,
    "serpentine": False,
}
# The columns of PANELS, with their defaults.
_ROW: "Config" = {
    "wires": ("data", "clock", "latch"),
    "keys": (),  # those of PANEL that apply to it, besides "swap_colors"
    "tiles": _ONE_TILE,
    "only_8x8": False,  # whether tiles of any other size are refused
    "one_color": False,
}
_OLED = dict(_ROW, open=_open_oled, wires=("data", "clock"), keys=("reset",), one_color=True)
# A row for each "panel.type" of deck.json.
PANELS: "dict[str, Config]" = {
    "serial": dict(_ROW, open=_open_serial),
    "scanned": dict(
        _ROW,
        open=_open_scanned,
        keys=("row_on", "column_on"),
        tiles=dict(_ONE_TILE, width=8, height=8),
        only_8x8=True,
    ),
    "ws2812": dict(
        _ROW,
        open=_open_ws2812,
        wires=("data",),
        keys=("brightness", "max_ma"),
        tiles=dict(_ONE_TILE, width=16, height=16, serpentine=True),
    ),
    "max7219": dict(
        _ROW,
        open=_open_max7219,
        keys=("brightness", "max_ma"),
        tiles=dict(_ONE_TILE, width=8, height=8, start="top-right", upside_down=False),
        only_8x8=True,
        one_color=True,
    ),
    "ssd1306": _OLED,
    "ssd1309": _OLED,
    "sh1106": _OLED,
}
TILES = {kind: row["tiles"] for kind, row in PANELS.items()}
OLEDS = [kind for kind, row in PANELS.items() if row["open"] is _open_oled]

BOARDS: "dict[str, Config]" = {
    "matrixdeck-v1": {
        "board": "matrixdeck-v1",
        "panel": dict(PANEL, type="serial", data=23, clock=18, latch=5),
        "tiles": TILES["serial"],
        "stick": dict(STICK, x=36, y=39, click=27),
        "stick2": None,
        "buttons": {"a": 32, "b": 33, "x": 25, "y": 26},
        "speaker": 19,
    },
    "matrixdeck-s3": {
        "board": "matrixdeck-s3",
        "panel": dict(PANEL, type="scanned", data=21, clock=48, latch=47),
        "tiles": TILES["scanned"],
        "stick": dict(STICK, x=2, y=1, click=12),
        "stick2": dict(STICK, x=5, y=4, click=6),
        "buttons": {"a": 7, "b": 15, "x": 16, "y": 8},
        "speaker": None,
    },
}


class ConfigError(ValueError):
    """`cause` is a format string for `facts`. The PC looks up its advice by that string."""

    def __init__(self, cause: str, *facts: object) -> None:
        super().__init__(cause.format(*facts))
        self.cause = cause
        self.facts = facts


def resolve(overrides: "Config", chip: str) -> "Config":
    board = BOARDS[overrides.get("board", DEFAULT_BOARD[chip])]
    config: Config = {}
    for section in ("board", "panel", "tiles", "stick", "stick2", "dpad", "buttons", "speaker"):
        usual = TILES[config["panel"]["type"]] if section == "tiles" else board.get(section)
        config[section] = overrides.get(section, usual)
        if isinstance(config[section], dict):
            usual = usual or (_DPAD if section == "dpad" else STICK)
            config[section] = dict(usual, **config[section])
    if "pressed_high" in overrides:
        config["pressed_high"] = overrides["pressed_high"]
    if config["panel"]["type"] in OLEDS:
        _wire_i2c(config, overrides, chip)
    if config["dpad"]:  # a home build, so the board's default sticks do not apply
        for name in ("stick", "stick2"):
            config[name] = config[name] if name in overrides else None
        _free_pins(config, overrides, list(config["dpad"].values()))
    stick, buttons = config["stick"], config["buttons"]
    if stick and buttons["a"] in (None, stick["click"]):  # the click is A
        buttons["a"], stick["click"] = stick["click"], None
    return config


def pressed_high(config: "Config", pin: int) -> bool:
    """Whether a button on this pin is high when pressed."""
    high = config.get("pressed_high") or ()
    return high is True or pin in high


def _wire_i2c(config: "Config", overrides: "Config", chip: str) -> None:
    """Puts the panel on the chip's usual SDA and SCL, unless deck.json names other pins."""
    panel = config["panel"]
    panel["data"], panel["clock"] = (21, 22) if chip == "ESP32" else (8, 9)
    panel.update(overrides["panel"])
    _free_pins(config, overrides, [panel["data"], panel["clock"], panel.get("reset")])


def _free_pins(config: "Config", overrides: "Config", pins: list[int]) -> None:
    """Drops any default button that is on one of these pins."""
    buttons = config["buttons"]
    for name in list(buttons):
        if buttons[name] in pins and name not in overrides.get("buttons", ()):
            buttons[name] = None
