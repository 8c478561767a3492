"""Draws the wiring of each build in docs/build-your-own.md, with the firmware's own pins."""

from collections.abc import Iterator
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from tools import firmware

# A part's name, and for each wire its label on the ESP32 and on the part.
Part = tuple[str, list[tuple[str, str]]]

BUILDS: dict[str, dict[str, Any]] = {
    "max7219": {"panel": {"type": "max7219"}},
    "oled": {
        "panel": {"type": "ssd1306"},
        "stick": None,
        "dpad": {"up": 13, "right": 14, "down": 4, "left": 15},
    },
    "ws2812": {"panel": {"type": "ws2812"}},
}
_WIDTH, _ROW, _GAP = 680, 22, 14
_BOARD_RIGHT, _PART_LEFT = 170, 350
_WIRE_COLORS = {"GND": "black", "3V3": "darkorange", "5V": "red"}
_SUPPLY = "5 V supply"


def wiring_pictures() -> Iterator[tuple[str, Image.Image]]:
    for name, deck_json in BUILDS.items():
        config = firmware.load("deck.config").resolve(deck_json, "ESP32")
        yield name, _draw([_panel(config["panel"]), *_controls(config)])


def _panel(panel: dict[str, Any]) -> Part:
    data, clock, ground = f"GPIO {panel['data']}", f"GPIO {panel['clock']}", ("GND", "GND")
    if panel["type"] == "max7219":
        signals = [(data, "DIN"), (f"GPIO {panel['latch']}", "CS"), (clock, "CLK")]
        name = "Top MAX7219 board.\nIts far end feeds the\nbottom board's input."
        return name, [("5V", "VCC"), ground, *signals]
    if panel["type"] == "ws2812":
        name = "First WS2812 panel.\nIts DOUT feeds the second."
        return name, [(_SUPPLY, "5V"), ("GND", "GND, supply's -"), (data, "DIN, by 330 ohms")]
    return "128x64 OLED", [("3V3", "VCC"), ground, (clock, "SCL"), (data, "SDA")]


def _controls(config: dict[str, Any]) -> list[Part]:
    a = (f"GPIO {config['buttons']['a']}", "A")
    piezo = ("Passive piezo (optional)", [(f"GPIO {config['speaker']}", "+"), ("GND", "-")])
    if stick := config["stick"]:
        signals = [(f"GPIO {stick['x']}", "VRx"), (f"GPIO {stick['y']}", "VRy")]
        wires = [("3V3", "+5V pin"), ("GND", "GND"), *signals, (a[0], "SW")]
        return [("Thumb stick, fed 3.3 V.\nIts click is A.", wires), piezo]
    ways = [(f"GPIO {config['dpad'][way]}", way) for way in ("up", "right", "down", "left")]
    return [("Five buttons", [*ways, a, ("GND", "the other leg of each")]), piezo]


def _draw(parts: list[Part]) -> Image.Image:
    height = sum(len(wires) * _ROW + _GAP for _, wires in parts) + _GAP
    image = Image.new("RGB", (_WIDTH, height), "white")
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(14)
    draw.rounded_rectangle((_GAP, _GAP, _BOARD_RIGHT, height - _GAP), 6, "gainsboro")
    draw.text((2 * _GAP, height // 2), "ESP32", "black", font, "lm")
    top = _GAP
    for name, wires in parts:
        bottom = top + len(wires) * _ROW
        draw.rounded_rectangle((_PART_LEFT, top, _WIDTH - _GAP, bottom), 6, "lightsteelblue")
        draw.text(
            (_WIDTH - 2 * _GAP, (top + bottom) // 2), name, "black", font, "rm", align="right"
        )
        for row, (source, target) in enumerate(wires):
            y = top + row * _ROW + _ROW // 2
            left = _PART_LEFT - 60 if source == _SUPPLY else _BOARD_RIGHT
            color = "red" if source == _SUPPLY else _WIRE_COLORS.get(source, "royalblue")
            draw.line((left, y, _PART_LEFT, y), color, 3)
            draw.text((left - 6, y), source, "black", font, "rm")
            draw.text((_PART_LEFT + 6, y), target, "black", font, "lm")
        top = bottom + _GAP
    return image
