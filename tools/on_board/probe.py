"""What setup calls on the board, with the firmware on the path. It is sent to RAM, never stored."""

import os
import time

from machine import ADC, Pin

from deck.axis import Axis
from deck.config import this_chip
from deck.panels import open_panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SETTLE_MS = 40
_LOOK_UP_MS = 1500
_FLASH_MS = 400
_ROUNDS = 6
_ROUND_MS = 7  # out of step with the mains, which a loose pin picks up

_chip = this_chip()
_open: "list[Any]" = []


def chip() -> str:
    return _chip


def light(config: "dict[str, Any]", frame: bytes) -> None:
    """Shows a frame until the next call. A scan goes on while the REPL is idle."""
    _show(config, frame)
    time.sleep_ms(_SETTLE_MS)


def flash(guess: "dict[str, Any]", frame: bytes, safe: "dict[str, Any]") -> None:
    """The board ends the flash itself, so that a pulled cable cannot leave a wrong guess lit."""
    time.sleep_ms(_LOOK_UP_MS)
    try:
        _show(guess, frame)
        time.sleep_ms(_FLASH_MS)
    finally:
        light(safe, bytes(len(frame)))


def dark() -> None:
    _close()
    time.sleep_ms(_SETTLE_MS)


def reserved_pins(pins: list[int]) -> list[int]:
    """Those of a memory's pins that this build keeps for PSRAM. Pin(n) alone changes nothing."""
    if "SPIRAM" in os.uname().machine and (_chip == "ESP32" or "Octal" in os.uname().machine):
        return pins
    reserved = []
    for pin in pins:
        try:
            Pin(pin)
        except ValueError:
            reserved.append(pin)
    return reserved


def read_axes(pins: list[int]) -> list[tuple[int, int, bool]]:
    """Each pin's reading, how far it wanders, and whether the game would take it for a rest."""
    adcs = [ADC(Pin(pin), atten=ADC.ATTN_11DB) for pin in pins]
    time.sleep_ms(_SETTLE_MS)
    seen: list[list[int]] = [[] for _ in pins]
    for _ in range(_ROUNDS):
        time.sleep_ms(_ROUND_MS)
        axes = [Axis(adc, False) for adc in adcs]
        for readings, axis in zip(seen, axes):
            readings.append(axis.reading)
    return [
        (axis.reading, max(readings) - min(readings), axis.rest == axis.reading)
        for readings, axis in zip(seen, axes)
    ]


def low_pins(pins: list[int]) -> list[int]:
    inputs = [(pin, Pin(pin, Pin.IN, Pin.PULL_UP)) for pin in pins]
    time.sleep_ms(_SETTLE_MS)
    return [pin for pin, button in inputs if not button.value()]


def read_file(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return bytes(file.read())
    except OSError:
        return None


def replace_file(path: str, data: bytes) -> None:
    draft = path + ".new"
    try:
        with open(draft, "wb") as file:
            file.write(data)
        os.rename(draft, path)
    finally:
        if read_file(draft) is not None:
            os.remove(draft)


def _show(config: "dict[str, Any]", frame: bytes) -> None:
    _close()
    _open.append(open_panel(config, _chip))
    _open[0].show(bytearray(frame))


def _close() -> None:
    if _open:
        _open.pop().close()
