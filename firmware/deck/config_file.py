"""Reads and checks deck.json. The PC runs this same code, so both give the same message."""

from machine import Pin

from deck import strict_json
from deck.boards import BOARDS, DEFAULT_BOARD, TILES
from deck.config import resolve
from deck.pin_rules import able_pins, objection
from plain_text import nearest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck.boards import Config

MAX_BYTES = 4096

# A rule is a section's keys, a tuple of choices, a range, or the job that a pin must do.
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
        "type": tuple(sorted(TILES)),
        "data": "output",
        "clock": "output",
        "latch": "output",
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
    },
    "stick": _STICK,
    "stick2": _STICK,
    "buttons": {"a": "button", "b": "button", "x": "button", "y": "button"},
    "speaker": "output",
}
_MAY_BE_ABSENT = (
    "stick.click",
    "stick2",
    "stick2.click",
    "buttons.b",
    "buttons.x",
    "buttons.y",
    "speaker",
)


class ConfigError(ValueError):
    """The message names the key, the cause and the cure."""


def read(path: str, chip: str) -> "Config":
    try:
        with open(path, "rb") as file:
            config = parse(file.read(MAX_BYTES + 1), chip)
    except OSError as error:
        raise ConfigError(f"cannot be read ({error}); copy it to the board again")
    except MemoryError:
        raise ConfigError("does not fit in memory; shorten its longest lines")
    for key, pin, _ in _pins_in_use(config):
        try:
            if pin is not None:
                Pin(pin)  # only the board knows which pins its build keeps for PSRAM
        except ValueError:
            raise ConfigError(f"{key}: this build of MicroPython has no pin {pin}; use another")
    return config


def parse(data: bytes, chip: str | None = None) -> "Config":
    """Returns the complete configuration. With no chip given, the file's board decides."""
    overrides = read_overrides(data)
    if chip is None:
        chip = "ESP32-S3" if overrides.get("board") == DEFAULT_BOARD["ESP32-S3"] else "ESP32"
    config = resolve(overrides, chip)
    _check_pins(config, chip)
    _check_relations(config)
    return config


def read_overrides(data: bytes) -> "Config":
    """Returns only what the file sets, each value checked on its own."""
    if len(data) > MAX_BYTES:
        raise ConfigError(f"is over {MAX_BYTES} bytes; keep only the keys that you change")
    try:
        overrides: Config = strict_json.loads(data, RULES)
    except strict_json.JsonError as error:
        raise ConfigError(str(error))
    _check("", overrides, RULES)
    return overrides


def _check(key: str, value: "Any", rule: "Any") -> None:
    if value is None and key in _MAY_BE_ABSENT:
        return
    if isinstance(rule, dict):
        if not isinstance(value, dict):
            raise ConfigError(f'{key} must be in braces, as {{"{min(rule)}": ...}}')
        prefix = key + "." if key else ""
        for name in sorted(value):
            if name not in rule:
                raise ConfigError(
                    f"{prefix}{name[:24]} is no key; did you mean {_meant(prefix, name)}?"
                )
            _check(prefix + name, value[name], rule[name])
    elif isinstance(rule, tuple):
        if type(value) is not type(rule[0]) or value not in rule:
            hint = ""
            if isinstance(value, str) and isinstance(rule[0], str):
                hint = f'; did you mean "{nearest(value, rule)}"?'
            raise ConfigError(f"{key} must be {' or '.join([_spelled(c) for c in rule])}{hint}")
    elif isinstance(rule, range):
        if type(value) is not int or not rule[0] <= value <= rule[-1]:
            raise ConfigError(
                f"{key} must be a whole number from {rule[0]} to {rule[-1]}, without quotes"
            )
    elif value is None:
        raise ConfigError(f"{key} must be a pin's number; the game cannot do without it")
    elif type(value) is not int:
        raise ConfigError(f"{key} must be a pin's number, without quotes")


def _check_pins(config: "Config", chip: str) -> None:
    users: dict[int, str] = {}
    for key, pin, job in _pins_in_use(config):
        if pin is None:
            if key not in _MAY_BE_ABSENT:
                raise ConfigError(f"{key} is missing; give the pin's number")
            continue
        cause = objection(chip, pin, job)
        if cause:
            able = ", ".join([str(other) for other in able_pins(chip, job)])
            raise ConfigError(
                f"{key}: pin {pin} {cause} on an {chip} ({config['board']}); use one of {able}"
            )
        if pin in users:
            raise ConfigError(
                f"{key}: pin {pin} is also {users[pin]}; move one, or set an absent part to null"
            )
        users[pin] = key


def _pins_in_use(config: "Config") -> "list[tuple[str, Any, str]]":
    pins = [("speaker", config["speaker"], "output")]
    for section in ("panel", "stick", "stick2", "buttons"):
        for name in sorted(config[section] or ()):
            job = RULES[section][name]
            unused = name in ("clock", "latch") and config["panel"]["type"] == "ws2812"
            if isinstance(job, str) and not unused:
                pins.append((f"{section}.{name}", config[section][name], job))
    return pins


def _check_relations(config: "Config") -> None:
    tiles = config["tiles"]
    if config["panel"]["type"] == "scanned" and (tiles["width"], tiles["height"]) != (8, 8):
        raise ConfigError("tiles.width and tiles.height are 8 on a scanned panel; leave them out")
    for name in ("stick", "stick2"):
        stick = config[name]
        if stick and stick["release"] >= stick["push"]:
            raise ConfigError(f"{name}.release must be below {name}.push, which is {stick['push']}")


def _meant(prefix: str, name: str) -> str:
    """The nearest key of the same section, unless the name is a key of another."""
    for section in sorted(RULES):
        if isinstance(RULES[section], dict) and name in RULES[section]:
            return f"{section}.{name}"
    return prefix + nearest(name, RULES[prefix[:-1]] if prefix else RULES)


def _spelled(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()
