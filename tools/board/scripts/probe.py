"""What setup calls on the board, with the firmware on the path. It is sent to RAM, never stored."""

import os
import time

import machine
from machine import ADC, SPI, Pin

from deck.axis import Axis
from deck.config import this_chip
from deck.panels import FRAME_BYTES, open_panel
from deck.panels.factory import Wires

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_SETTLE_MS = 40
_LOOK_UP_MS = 1500
_FLASH_MS = 400
_ROUNDS = 6
_ROUND_MS = 7  # out of step with the mains, which a loose pin picks up
_SPI_PADS = 0x3FF5A014  # the ESP32's EFUSE_BLK0_RDATA5_REG: CLK, Q, D and CS, five bits each
# MAX7219 registers, and (register, value) commands for it. Registers 1 to 8 are a module's rows.
_DECODE_MODE, _INTENSITY, _SCAN_LIMIT, _SHUTDOWN, _DISPLAY_TEST = 9, 10, 11, 12, 15
_MAX_OFF = [
    (_SHUTDOWN, 0),
    (_DISPLAY_TEST, 0),
    (_DECODE_MODE, 0),
    (_INTENSITY, 0),
    (_SCAN_LIMIT, 7),
]
_RING = (0, 0, 0b00111100, 0b00100100, 0b00100100, 0b00111100, 0, 0)  # the same any way up
_MAX_RING = list(enumerate(_RING, 1)) + [(_SHUTDOWN, 1)]

_chip = this_chip()
_open: "list[Any]" = []
_max7219_lit: "list[dict[str, Any]]" = []  # the pins on which a MAX7219 may be showing its squares


def chip() -> str:
    return _chip


def light(config: "dict[str, Any]", frame: bytes) -> None:
    """Shows a frame until the next call. A scan goes on while the REPL is idle."""
    _show(config, frame)
    time.sleep_ms(_SETTLE_MS)


def light_either(serial: "dict[str, Any]", frame: bytes) -> None:
    """Shows the frame on a serial panel, and hollow squares on a MAX7219."""
    _close()
    _tell_max7219(serial["panel"], _MAX_OFF + _MAX_RING)
    light(serial, frame)
    _max7219_lit.append(serial["panel"])


def oled_answers(config: "dict[str, Any]") -> bool:
    from deck.panels.oled import ADDRESSES  # only now, since the serial line is slow

    _close()
    wires = Wires(config, _chip)
    wires.reset()
    found = wires.i2c().scan()
    return any(address in found for address in ADDRESSES)


def flash(guess: "dict[str, Any]", frame: bytes, safe: "dict[str, Any]") -> None:
    """The board ends the flash itself, so that a pulled cable cannot leave a wrong guess lit."""
    time.sleep_ms(_LOOK_UP_MS)
    try:
        _show(guess, frame)
        time.sleep_ms(_FLASH_MS)
    finally:
        _close()
        _tell_max7219(safe["panel"], _MAX_OFF)  # in case its squares were overlooked
        light(safe, bytes(len(frame)))


def dark(panel: "dict[str, Any]") -> None:
    _close()
    if panel["type"] == "scanned":  # if it is a MAX7219 after all, the scan put it in test mode
        _tell_max7219(panel, _MAX_OFF, 0xFF if panel["row_on"] == "low" else 0)
    time.sleep_ms(_SETTLE_MS)


def flash_pins() -> list[int]:
    """A PICO or another ESP32 with its flash inside has that on other pins, such as 16 and 17.

    Its eFuses name them. MicroPython neither guards them nor, in a generic build, names the chip.
    """
    if _chip != "ESP32" or not hasattr(machine, "mem32"):  # The virtual board has no registers.
        return []
    pads = machine.mem32[_SPI_PADS]
    return [pin for shift in (0, 5, 10, 15) if (pin := pads >> shift & 31)]


def psram_pins(pins: list[int]) -> list[int]:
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


def tied_pins(pins: list[int], pulled: list[int]) -> dict[int, int]:
    """The level of each pin that keeps it however it is pulled. Only `pulled` have resistors."""
    seen: dict[int, set[int]] = {pin: set() for pin in pins}
    for pull in (Pin.PULL_DOWN, Pin.PULL_UP) * 2:
        inputs = [Pin(pin, Pin.IN, pull if pin in pulled else -1) for pin in pins]
        time.sleep_ms(_SETTLE_MS + _ROUND_MS)
        for pin, button in zip(pins, inputs):
            seen[pin].add(button.value())
    return {pin: levels.pop() for pin, levels in seen.items() if len(levels) == 1}


def _show(config: "dict[str, Any]", frame: bytes) -> None:
    _close()
    _open.append(open_panel(config, _chip))
    _open[0].show(bytearray(frame))


def _close() -> None:
    if _open:
        _open.pop().close()
    if _max7219_lit:
        _tell_max7219(_max7219_lit.pop(), _MAX_OFF)


def _tell_max7219(
    pins: "dict[str, Any]", commands: list[tuple[int, int]], rows_off: int = 0
) -> None:
    """Bypasses the driver: if this is a scanned panel, its slow start would leave a row lit.

    The last message turns a scanned panel's rows off, and can turn nothing on in a MAX7219.
    """
    messages = [bytes(command) * 8 for command in commands]
    messages.append(bytes((0, 0, rows_off)) * 8 if rows_off else bytes(FRAME_BYTES))
    latch = Pin(pins["latch"], Pin.OUT, value=0)
    bus = 2 if _chip == "ESP32" else 1
    spi = SPI(bus, 1_000_000, sck=Pin(pins["clock"]), mosi=Pin(pins["data"]), miso=None)
    for message in messages:
        latch.value(0)
        spi.write(message)
        latch.value(1)
    spi.deinit()
