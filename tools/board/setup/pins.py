"""Which pins setup may use, and the ones that the user types."""

import re
from collections.abc import Callable
from typing import Any

from tools import firmware
from tools.formats.deck_file import uses_key

_rules = firmware.load("deck.pin_rules")
# Free on most modules, but some have their PSRAM or flash there.
_MEMORY_PINS = {"ESP32": {16, 17}, "ESP32-S3": {33, 34, 35, 36, 37}}

Config = dict[str, Any]
Probe = Callable[..., Any]  # probe(name, *arguments) calls a function of scripts/probe.py


class Pins:
    def __init__(self, probe: Probe, chip: str) -> None:
        self._chip = chip
        self.maybe_memory = _MEMORY_PINS[chip]
        self._flash = probe("flash_pins")
        self._psram = probe("psram_pins", sorted(self.maybe_memory))

    def fit_for(self, job: str) -> set[int]:
        return set(_rules.usable_pins(self._chip, job)) - {*self._flash, *self._psram}

    def parse(self, typed: str) -> list[int]:
        """A panel's pins. The ValueError says what is wrong with them."""
        if not re.fullmatch(r"[0-9]{1,3}([ ,]+[0-9]{1,3}){0,2}", typed):
            raise ValueError("Type p and then one, two or three pin numbers, as in: p 13 14 15")
        pins = [int(word) for word in re.findall(r"[0-9]+", typed)]
        for pin in pins:
            if why := self._objection(pin, "output"):
                usable = listed(self.fit_for("output"))
                raise ValueError(f"Pin {pin} {why} on an {self._chip}. A panel can use {usable}.")
            if pins.count(pin) > 1:
                raise ValueError(f"Pin {pin} is there twice. Each wire needs a pin of its own.")
        return pins

    def _objection(self, pin: int, job: str) -> str | None:
        if pin in self._flash:
            return "belongs to the flash"
        why: str | None = _rules.objection(self._chip, pin, job)
        return "belongs to the PSRAM" if pin in self._psram else why


def panel_pins(config: Config) -> set[int]:
    panel = config["panel"]
    wires = [wire for wire in ("data", "clock", "latch", "reset") if uses_key(panel["type"], wire)]
    return {panel[wire] for wire in wires if panel.get(wire) is not None}


def listed(pins: set[int]) -> str:
    return ", ".join(map(str, sorted(pins)))
