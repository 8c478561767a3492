"""Measurements that doctor calls on the board. They need no game, and drive no pin."""

import gc
import os
import sys
import time

from machine import ADC, Pin

_SAMPLES = 40
_GAP_MS = 5


def free_heap() -> int:
    gc.collect()
    return gc.mem_free()


def game_version(folder: str) -> "str | None":
    """The version of the game in that folder, or None if there is none."""
    try:
        os.stat(folder + "/deck")
        os.stat(folder + "/snake")
    except OSError:
        return None
    sys.modules.pop("snake", None)
    sys.path.insert(0, folder)
    try:
        return str(__import__("snake").VERSION)
    except Exception:  # A damaged file can raise anything.
        return "damaged"
    finally:
        sys.path.pop(0)


def sample(axes: list[int], buttons: list[int]) -> dict[int, list[int]]:
    """Readings by pin, over a fifth of a second."""
    readers = [ADC(Pin(pin), atten=ADC.ATTN_11DB).read for pin in axes]
    readers += [Pin(pin, Pin.IN, Pin.PULL_UP).value for pin in buttons]
    readings: dict[int, list[int]] = {pin: [] for pin in axes + buttons}
    for _ in range(_SAMPLES):
        time.sleep_ms(_GAP_MS)
        for pin, read in zip(axes + buttons, readers):
            readings[pin].append(read())
    return readings
