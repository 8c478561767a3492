"""What doctor measures on the board. It needs no game, and drives only an OLED's pins."""

import gc
import os
import sys
import time

from machine import ADC, I2C, Pin

_FOLDER = 0x4000
_SAMPLES = 40
_GAP_MS = 5


def free_heap() -> int:
    gc.collect()
    return gc.mem_free()


def _found(path: str) -> str:
    """What `import` would take for that path: a folder, then source, then bytecode."""
    for ending in ("", ".py", ".mpy"):
        try:
            if bool(os.stat(path + ending)[0] & _FOLDER) == (not ending):
                return path + ending
        except OSError:
            pass
    return ""


def candidates(module: str) -> list[str]:
    """Every file or folder that could be that module. `import` takes the first."""
    paths = [_found(folder + "/" + module) for folder in sys.path if folder != ".frozen"]
    return [path for path in paths if path]


def game_version(folder: str) -> "str | None":
    """The version of the game in that folder, or None if there is none."""
    if _found(folder + "/deck") != folder + "/deck" or not _found(folder + "/snake"):
        return None
    usual = sys.path[:]
    sys.path[:] = [folder or "/"]
    try:
        return str(__import__("snake").VERSION)
    except Exception:  # A damaged file can raise anything.
        return "damaged"
    finally:
        sys.path[:] = usual
        for name in ("snake", "on_demand"):
            sys.modules.pop(name, None)


def config_in_force() -> object:
    """As the game that is first on the path reads it, or None if that cannot be imported."""
    try:
        return __import__("deck.config").config.load()
    except Exception:
        return None


def i2c_addresses(sda: int, scl: int, reset: "int | None") -> list[int]:
    if reset is not None:
        for level in (0, 1):
            Pin(reset, Pin.OUT, value=level)
            time.sleep_ms(10)
    return list(I2C(0, sda=Pin(sda), scl=Pin(scl), freq=400_000, timeout=20_000).scan())


def sample(axes: list[int], levels: dict[int, int], pulled: list[int]) -> dict[int, list[int]]:
    """Readings by pin, over a fifth of a second. A button reads 0 at its pressed level."""
    adcs = {pin: ADC(Pin(pin), atten=ADC.ATTN_11DB) for pin in axes}
    for pin, level in levels.items():
        pull = Pin.PULL_DOWN if level else Pin.PULL_UP
        Pin(pin, Pin.IN, pull if pin in pulled else -1)
    readings: dict[int, list[int]] = {pin: [] for pin in axes + list(levels)}
    for _ in range(_SAMPLES):
        time.sleep_ms(_GAP_MS)
        for pin, seen in readings.items():
            seen.append(adcs[pin].read() if pin in adcs else Pin(pin).value() ^ levels[pin])
    return readings
