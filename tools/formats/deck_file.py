"""Reads deck.json with the firmware's own reader, and adds advice to its errors."""

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from difflib import get_close_matches
from typing import Any

from host_sim.cpython.runtime import Runtime
from host_sim.portable.formats.advice import explain, nearest
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.wiring import S3, V1
from tools import firmware
from tools.common.wording import command

_reader = firmware.load("deck.config_file")
MAX_BYTES: int = _reader.MAX_BYTES
_boards = firmware.load("deck.boards")
PANELS: dict[str, dict[str, Any]] = _boards.PANELS
OLEDS: list[str] = _boards.OLEDS
pressed_high: Callable[[dict[str, Any], int], bool] = _boards.pressed_high
OLED_ADDRESSES: tuple[int, ...] = firmware.load("deck.panels.oled").ADDRESSES
NO_OLED = "No OLED answers at " + " or ".join(f"0x{address:02X}" for address in OLED_ADDRESSES)
# What sellers call the panels that work. Spelling is no guide here: "neopixel" is nearest "serial".
_PANEL_NAMES = {
    "ws2812": ("neopixel", "ws281", "sk6812", "addressable"),
    "scanned": ("595", "multiplex"),
    "max7219": ("7219", "7221", "max72", "fc16", "4in1", "1088as"),
    "sh1106": ("1106", "ch1116"),
    "ssd1306": ("1306", "ssd1315"),
    "ssd1309": ("1309",),
}
# These differ by a digit or a word from a name above, and need another driver.
_UNSUPPORTED = re.compile(
    r"ws280|hub\d|tft|lcd|spi|128x?32|64x?48|72x?40|sh1107|sh1122|ssd13(?!06|09|15)\d\d|max69"
)
_SINGLE_TILE = re.compile(r"(?<!2x)(?<!two)16x16")
# What is printed beside a module's pins.
_PIN_LABELS = {
    "data": ("sda", "din", "mosi"),
    "clock": ("scl", "clk", "sck"),
    "latch": ("cs", "load", "ss"),
    "reset": ("rst", "res"),
}
# Pins that the chip reads at reset: the level that does harm, and what it does.
_NO_BOOT = ("high", "the chip may not boot, since that gives its flash 1.8 V")
_LOADER = ("low", "the chip will not boot, but wait in its loader")
_NO_LOADER = ("high", "MicroPython cannot be installed")
_STRAPPING = {
    "ESP32": {0: _LOADER, 2: _NO_LOADER, 12: _NO_BOOT},
    "ESP32-S3": {0: _LOADER, 45: _NO_BOOT, 46: _NO_LOADER},
}

BOARD_PATH = "/deck.json"


class DeckFileError(ValueError):
    """The message names the key or the line, the cause and what to do."""


def parse(data: bytes, chip: str | None = None) -> dict[str, Any]:
    """The complete configuration. With no chip given, the file's board decides."""
    with _explained():
        return dict(_reader.parse(data, chip))


def read_overrides(data: bytes) -> dict[str, Any]:
    """Only what the file sets."""
    with _explained():
        return dict(_reader.read_overrides(data))


def uses_key(kind: str, key: str) -> bool:
    """Whether a key of the "panel" section applies to this type of panel."""
    return key in ("type", "swap_colors", *PANELS[kind]["wires"], *PANELS[kind]["keys"])


def wiring_warnings(config: dict[str, Any], chip: str | None = None) -> Iterator[str]:
    """Wiring that is allowed, but can go wrong. With no chip given, the board decides."""
    if not config["panel"]:
        return
    chip = chip or ("ESP32-S3" if config["board"] == S3["board"] else "ESP32")
    for key, pin, job in _reader.pins_in_use({"dpad": None} | config):
        if pin in _STRAPPING[chip]:
            level, harm = _STRAPPING[chip][pin]
            if cause := _what_pulls(config["panel"]["type"], key, job).get(level):
                yield (
                    f"{key}: {cause} can hold pin {pin} {level} at reset, and then {harm}. "
                    "Another pin is safer."
                )
        elif job == "high button" and not has_pulls(chip, pin):
            yield f"{key}: pin {pin} has no pull-down, so a bare button needs 10k to ground."


def button_pins(config: dict[str, Any]) -> list[int]:
    return [pin for _, pin, job in _reader.pins_in_use(config) if job.endswith("button")]


def has_pulls(chip: str, pin: int) -> bool:
    return not firmware.load("deck.pin_rules").objection(chip, pin, "button")


def _what_pulls(panel: str, key: str, job: str) -> dict[str, str]:
    """By level, what can pull this pin there before the firmware runs."""
    if key == "speaker":
        return {"low": "the speaker"}
    if key.startswith("panel") and (panel in OLEDS or key == "panel.latch"):
        return {"high": "a pull-up on the display"}
    return {
        "axis": {"low": "the stick", "high": "the stick"},
        "button": {"low": "a press", "high": "a button module's pull-up"},
        "high button": {"low": "a button module's pull-down", "high": "a press"},
    }.get(job, {})


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except _reader.ConfigError as error:
        raise DeckFileError(explain(error, ADVICE)) from error


def _suggest_key(prefix: str, name: str) -> str:
    """The nearest key of the same section, unless the name is a key of another."""
    rules = _reader.RULES
    for key, labels in _PIN_LABELS.items():
        if name in labels and prefix in ("", "panel."):
            return f"did you mean panel.{key}?"
    if name in ("address", "addr") and prefix in ("", "panel."):
        return "leave it out, since an OLED is found at either address"
    for section in sorted(rules):
        if isinstance(rules[section], dict) and name in rules[section]:
            return f"did you mean {section}.{name}?"
    return f"did you mean {prefix}{nearest(name, rules[prefix[:-1]] if prefix else rules)}?"


def _suggest_panel(typed: str, kinds: tuple[str, ...]) -> str:
    """Suggests only what is surely meant, since the wrong protocol can harm a panel."""
    meant = {kind: kind for kind in kinds}
    meant |= {name: kind for kind, names in _PANEL_NAMES.items() for name in names}
    word = re.sub(r"[\W_]", "", typed)
    names = [name for name in meant if name in word and name not in ("serial", "scanned")]
    names += get_close_matches(word, [name for name in meant if not name.isdigit()], 1, 0.75)
    unsupported = f"{json.dumps(typed[:24])} is not supported"
    if _UNSUPPORTED.search(word):
        return unsupported
    if _SINGLE_TILE.search(word):
        return f'{unsupported}: the game is 32x16, which takes two such panels as "ws2812"'
    if names:
        return f'did you mean "{meant[names[0]]}"?'
    if "oled" in word or "128x64" in word:
        return 'did you mean "ssd1306" (most 0.96-inch OLEDs) or "sh1106" (most 1.3-inch ones)?'
    return unsupported


def _describe_rule(key: str, value: object, rule: Any) -> str:
    if isinstance(rule, dict):
        return f'it must be in braces, as {{"{min(rule)}": ...}}'
    if rule is list:
        return "it must be true, false, or those buttons' pins, as [32, 33]"
    if isinstance(rule, range):
        return f"it must be a whole number from {rule[0]} to {rule[-1]}, without quotes"
    if isinstance(rule, tuple):
        choices = f"it must be {' or '.join(map(json.dumps, rule))}"
        if key == "panel.type" and isinstance(value, str):
            return f"{choices}; {_suggest_panel(value, rule)}"
        if isinstance(value, str) and isinstance(rule[0], str):
            return f'{choices}; did you mean "{nearest(value, rule)}"?'
        return choices
    if value is None:
        return "it must be a pin's number, since the game cannot do without it"
    return "it must be a pin's number, without quotes"


def _list_pins(_key: str, _pin: int, _why: str, chip: str, job: str, board: str) -> str:
    pins = firmware.load("deck.pin_rules").usable_pins(chip, job)
    return f"on a {board}, use one of {', '.join(map(str, pins))}"


def _locate_mistake(text: str) -> str:
    """The board's `json` names no line, so the PC's reads the same text again."""
    example = 'a whole file looks like {"stick": {"x": 34, "swap": true}, "speaker": null}'
    objects: list[list[tuple[str, Any]]] = []
    try:
        json.loads(text, object_pairs_hook=objects.append)
    except json.JSONDecodeError as error:
        return f"line {error.lineno}: {error.msg.removesuffix(' at')}; {example}"
    except RecursionError:
        return f"it is nested too deeply; {example}"
    for pairs in objects:
        for key, count in Counter(key for key, _ in pairs).items():
            if count > 1:
                return f"{key[:24]} is given twice, so keep one"
    return example


ADVICE: dict[str, str | Callable[..., str]] = {
    "is over {} bytes": "keep only the keys that you change",
    "the file must be in braces": 'write it as {"board": ...}',
    "line {}: {} must be in braces": "put a { above",
    "line {}: there is text before the {{": "remove it",
    "line {}: there is a curly quote": 'type a straight " in a plain text editor',
    "it is not valid JSON": _locate_mistake,
    "line {}: this comment never ends": "close it with */",
    "{}{} is no key": _suggest_key,
    "{} has a bad value": _describe_rule,
    "there must be either a stick or a dpad": 'give "dpad" its four pins, or leave out both keys',
    "{} is missing": "give the pin's number",
    "{}: pin {} {} on an {}": _list_pins,
    "{}: pin {} is also {}": "move one, or set an absent part to null",
    "pressed_high: pin {} has no button": "list only the pins of buttons",
    "{}: this build of MicroPython has no pin {}": "use another",
    "tiles.width and tiles.height are 8 on a {} panel": "leave them out",
    "tiles can only turn an OLED by 180, or mirror it": 'keep only "rotation": 180 or "mirror"',
    "{0}.release must be below {0}.push": lambda _stick, push: f"lower it to under {push}",
}


def in_force(data: bytes | None, chip: str) -> tuple[dict[str, Any], str | None]:
    """The configuration that the game runs on, and what to tell the user if the file is bad.

    Its "panel" is None if the game does not start.
    """
    config = _load_as_a_board(data, chip)
    if data is None or "fault" not in config:
        return config, None
    fault = config["fault"]
    try:
        parse(data, chip)
    except DeckFileError as error:
        fault = str(error)  # the same, with advice
    outcome = (
        "shows the fault, and runs with the defaults in place of each faulty section"
        if config["panel"]
        else "does not start, and leaves the panel's pins alone"
    )
    return config, (
        f"The board's deck.json is bad, so the game {outcome}. Replace it with "
        f"{command('setup')} or `flash --config FILE`. The fault: {fault}"
    )


def _load_as_a_board(data: bytes | None, chip: str) -> dict[str, Any]:
    """Runs the firmware's own loader on a simulated chip."""
    runtime = Runtime()
    if data is not None:
        (runtime.root / BOARD_PATH.lstrip("/")).write_bytes(data)
    board = Board(S3 if chip == "ESP32-S3" else V1)
    with redirect_stdout(io.StringIO()):
        return dict(runtime.boot(fake_modules(board, 0, runtime.files))("deck.config").load())
