"""A stand-in for `neopixel`, which is frozen into an ESP32's MicroPython."""

from types import ModuleType
from typing import Any

from host_sim.portable.hardware import neopixel

_TIMINGS_NS = {0: (800, 1700, 1600, 900), 1: (400, 850, 800, 450)}  # for 400 and 800 kHz


def neopixel_module(machine: Any) -> ModuleType:
    class NeoPixel(neopixel.NeoPixel):
        def __init__(self, pin: Any, n: int, bpp: int = 3, timing: Any = 1) -> None:
            super().__init__(pin, n, bpp, _TIMINGS_NS.get(timing, timing))
            pin.init(pin.OUT)

        def write(self) -> None:
            machine.bitstream(self.pin, 0, self.timing, self.buf)

    module = ModuleType("neopixel")
    vars(module).update(NeoPixel=NeoPixel)
    return module
