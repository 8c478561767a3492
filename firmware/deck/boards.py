"""The known panels and boards, and how deck.json overrides them. See docs/hardware.md."""

from deck import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Config = dict[str, Any]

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
_OLED = dict(_ROW, wires=("data", "clock"), keys=("reset",), one_color=True)
# A row for each "panel.type" of deck.json. deck/panels/factory.py opens each.
PANELS: "dict[str, Config]" = {
    "serial": _ROW,
    "scanned": dict(
        _ROW,
        keys=("row_on", "column_on"),
        tiles=dict(_ONE_TILE, width=8, height=8),
        only_8x8=True,
    ),
    "ws2812": dict(
        _ROW,
        wires=("data",),
        keys=("brightness", "max_ma"),
        tiles=dict(_ONE_TILE, width=16, height=16, serpentine=True),
    ),
    "max7219": dict(
        _ROW,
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
OLEDS = [kind for kind, row in PANELS.items() if row is _OLED]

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
