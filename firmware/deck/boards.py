"""The known boards, and how deck.json overrides them. docs/hardware.md says what is assumed."""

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
_TILE = {"start": "top-left", "order": "rows", "zigzag": False, "rotation": 0, "mirror": False}
TILES = {
    "serial": dict(_TILE, width=32, height=16, serpentine=False),
    "scanned": dict(_TILE, width=8, height=8, serpentine=False),
    "ws2812": dict(_TILE, width=16, height=16, serpentine=True),
    "max7219": dict(
        _TILE, width=8, height=8, serpentine=False, start="top-right", upside_down=False
    ),
}
OLEDS = ("sh1106", "ssd1306")
TILES["sh1106"] = TILES["ssd1306"] = TILES["serial"]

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
    if config["panel"]["type"] in OLEDS:
        _wire_i2c(config, overrides, chip)
    if config["dpad"]:  # a home build: it has no stick that the file does not name
        for name in ("stick", "stick2"):
            config[name] = config[name] if name in overrides else None
        _free_pins(config, overrides, list(config["dpad"].values()))
    stick, buttons = config["stick"], config["buttons"]
    if stick and buttons["a"] in (None, stick["click"]):  # the click is A
        buttons["a"], stick["click"] = stick["click"], None
    return config


def _wire_i2c(config: "Config", overrides: "Config", chip: str) -> None:
    """The chip's usual SDA and SCL are the defaults."""
    panel = config["panel"]
    panel["data"], panel["clock"] = (21, 22) if chip == "ESP32" else (8, 9)
    panel.update(overrides["panel"])
    _free_pins(config, overrides, [panel["data"], panel["clock"]])


def _free_pins(config: "Config", overrides: "Config", pins: list[int]) -> None:
    """A default button on one of these pins gives way."""
    buttons = config["buttons"]
    for name in list(buttons):
        if buttons[name] in pins and name not in overrides.get("buttons", ()):
            buttons[name] = None
