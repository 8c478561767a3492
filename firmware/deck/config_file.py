"""Reads and checks deck.json. The PC runs this same code, and adds advice to its errors."""

from machine import Pin

from deck import HEIGHT, WIDTH
from deck.boards import BOARDS, DEFAULT_BOARD, OLEDS, PANELS, ConfigError, pressed_high, resolve
from deck.parsing import typed_json
from deck.pin_rules import objection

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck.boards import Config

MAX_BYTES = 4096

# A rule is a section's keys, a tuple of choices, a range, the job that a pin must do,
# or `list`: a flag or a list of pins.
_FLAG = (False, True)
_LEVEL = ("high", "low")
_STICK = {
    "x": "axis",
    "y": "axis",
    "click": "button",
    "swap": _FLAG,
    "invert_x": _FLAG,
    "invert_y": _FLAG,
    "push": range(10, 91),
    "release": range(5, 86),
}
RULES: "Config" = {
    "board": tuple(sorted(BOARDS)),
    "panel": {
        "type": tuple(sorted(PANELS)),
        "data": "output",
        "clock": "output",
        "latch": "output",
        "reset": "output",
        "swap_colors": _FLAG,
        "row_on": _LEVEL,
        "column_on": _LEVEL,
        "brightness": range(1, 9),
        "max_ma": range(100, 20_001),
    },
    "tiles": {
        "width": (8, 16, 32),
        "height": (8, 16),
        "start": ("top-left", "top-right", "bottom-left", "bottom-right"),
        "order": ("rows", "columns"),
        "zigzag": _FLAG,
        "rotation": (0, 90, 180, 270),
        "mirror": _FLAG,
        "serpentine": _FLAG,
        "upside_down": _FLAG,
    },
    "stick": _STICK,
    "stick2": _STICK,
    "dpad": {"up": "button", "right": "button", "down": "button", "left": "button"},
    "buttons": {"a": "button", "b": "button", "x": "button", "y": "button"},
    "pressed_high": list,
    "speaker": "output",
}
OPTIONAL = (
    "panel.reset",
    "dpad",
    "stick.click",
    "stick2",
    "stick2.click",
    "buttons.b",
    "buttons.x",
    "buttons.y",
    "speaker",
)
_REPLACEABLE = ("stick", "buttons.a")  # by the dpad, and by the stick's click


def check_build(config: "Config") -> "Config":
    """Returns the configuration, if the running MicroPython has all of its pins."""
    for key, pin, _ in pins_in_use(config):
        try:
            Pin(pin)  # a build of MicroPython for PSRAM reserves some pins
        except ValueError:
            raise ConfigError("{}: this build of MicroPython has no pin {}", key, pin)
    return config


def parse(data: bytes, chip: str | None = None) -> "Config":
    """Returns the complete configuration. With no chip given, the file's board decides."""
    overrides = read_overrides(data)
    if chip is None:
        chip = "ESP32-S3" if overrides.get("board") == DEFAULT_BOARD["ESP32-S3"] else "ESP32"
    config = resolve(overrides, chip)
    if bool(config["stick"]) == bool(config["dpad"]):
        raise ConfigError("there must be either a stick or a dpad")
    check_together(config, chip)
    if isinstance(config.get("pressed_high"), list):
        buttons = [pin for _, pin, job in pins_in_use(config) if job == "high button"]
        for pin in config["pressed_high"]:
            if pin not in buttons:
                raise ConfigError("pressed_high: pin {} has no button", pin)
    return config


def check_together(config: "Config", chip: str) -> None:
    """Checks the rules that involve several values. A section that is None is skipped."""
    _check_pins(config, chip)
    kind, tiles = config["panel"]["type"], config["tiles"]
    size = tiles["width"], tiles["height"]
    if PANELS[kind]["only_8x8"] and size != (8, 8):
        raise ConfigError("tiles.width and tiles.height are 8 on a {} panel", kind)
    if kind in OLEDS and (
        size != (WIDTH, HEIGHT) or tiles["rotation"] % 180 or tiles["serpentine"]
    ):
        raise ConfigError("tiles can only turn an OLED by 180, or mirror it")
    for name in ("stick", "stick2"):
        stick = config[name]
        if stick and stick["release"] >= stick["push"]:
            raise ConfigError("{0}.release must be below {0}.push", name, stick["push"])


def read_overrides(data: bytes) -> "Config":
    """Returns only what the file sets, each value checked on its own."""
    if len(data) > MAX_BYTES:
        raise ConfigError("is over {} bytes", MAX_BYTES)
    overrides = typed_json.loads(data, RULES)
    check_section("", overrides, RULES)
    return overrides


def check_section(prefix: str, section: "Config", rules: "Config") -> None:
    for name in sorted(section):
        if name not in rules:
            raise ConfigError("{}{} is no key", prefix, name[:24])
        key, value, rule = prefix + name, section[name], rules[name]
        if isinstance(rule, dict) and isinstance(value, dict):
            check_section(key + ".", value, rule)
        elif not _is_allowed(key, value, rule):
            raise ConfigError("{} has a bad value", key, value, rule)


def _is_allowed(key: str, value: object, rule: "Any") -> bool:
    if value is None:
        return key in OPTIONAL or key in _REPLACEABLE
    if rule is list and isinstance(value, list):
        return all(type(pin) is int for pin in value)
    if rule is list:
        return isinstance(value, bool)
    if isinstance(rule, (tuple, range)):
        return type(value) is type(rule[0]) and value in rule  # by type too, since True == 1
    return isinstance(rule, str) and type(value) is int


def _check_pins(config: "Config", chip: str) -> None:
    users: dict[int, str] = {}
    for key, pin, job in pins_in_use(config):
        if pin is None:
            raise ConfigError("{} is missing", key)
        why = objection(chip, pin, job)
        if why:
            raise ConfigError("{}: pin {} {} on an {}", key, pin, why, chip, job, config["board"])
        if pin in users:
            raise ConfigError("{}: pin {} is also {}", key, pin, users[pin])
        users[pin] = key


def pins_in_use(config: "Config") -> "list[tuple[str, Any, str]]":
    """The key, number and job of each. A required pin that is not set has None for a number."""
    pins = [("speaker", config["speaker"], "output")]
    row = PANELS[config["panel"]["type"]]
    wires = row["wires"] + row["keys"]
    for section in ("panel", "stick", "stick2", "dpad", "buttons"):
        for name in sorted(config[section] or ()):
            pin, job = config[section][name], RULES[section][name]
            if job == "button" and pressed_high(config, pin):
                job = "high button"
            if isinstance(job, str) and (section != "panel" or name in wires):
                pins.append((f"{section}.{name}", pin, job))
    return [pin for pin in pins if pin[1] is not None or pin[0] not in OPTIONAL]
