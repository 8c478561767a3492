"""A stand-in for `neopixel`, which is frozen into an ESP32's MicroPython."""

from collections.abc import Sequence
from types import ModuleType
from typing import Any

_TIMINGS_NS = {0: (800, 1700, 1600, 900), 1: (400, 850, 800, 450)}  # for 400 and 800 kHz


def neopixel_module(machine: Any) -> ModuleType:
    class NeoPixel:
        ORDER = (1, 0, 2, 3)  # where red, green, blue and white go in a pixel's bytes

        def __init__(self, pin: Any, n: int, bpp: int = 3, timing: Any = 1) -> None:
            self.pin, self.n, self.bpp = pin, n, bpp
            self.timing = _TIMINGS_NS.get(timing, timing)
            self.buf = bytearray(n * bpp)
            pin.init(pin.OUT)

        def __len__(self) -> int:
            return self.n

        def __getitem__(self, index: int) -> tuple[int, ...]:
            return tuple(self.buf[place] for place in self._places(index))

        def __setitem__(self, index: int, color: Sequence[int]) -> None:
            for channel, place in enumerate(self._places(index)):
                self.buf[place] = color[channel] & 0xFF

        def fill(self, color: Sequence[int]) -> None:
            for index in range(self.n):
                self[index] = color

        def write(self) -> None:
            machine.bitstream(self.pin, 0, self.timing, self.buf)

        def _places(self, index: int) -> list[int]:
            return [index * self.bpp + offset for offset in self.ORDER[: self.bpp]]

    module = ModuleType("neopixel")
    vars(module).update(NeoPixel=NeoPixel)
    return module
