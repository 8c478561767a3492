"""What doctor measures on the board. It needs no game, and drives only an OLED's bus."""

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


def i2c_addresses(sda: int, scl: int) -> list[int]:
    return list(I2C(0, sda=Pin(sda), scl=Pin(scl), freq=400_000, timeout=20_000).scan())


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
