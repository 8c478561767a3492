"""The colours of MicroPython's NeoPixel class, which is frozen into an ESP32's firmware."""


class NeoPixel:
    """It drives no pin."""

    ORDER = (1, 0, 2, 3)  # where red, green, blue and white go in a pixel's bytes

    def __init__(self, pin: object, n: int, bpp: int = 3, timing: object = 1) -> None:
        self.pin, self.n, self.bpp, self.timing = pin, n, bpp, timing
        self.buf = bytearray(n * bpp)

    def __len__(self) -> int:
        return self.n

    def __getitem__(self, index: int) -> "tuple[int, ...]":
        return tuple(self.buf[place] for place in self._places(index))

    def __setitem__(self, index: int, color: "tuple[int, ...]") -> None:
        for channel, place in enumerate(self._places(index)):
            self.buf[place] = color[channel] & 0xFF

    def fill(self, color: "tuple[int, ...]") -> None:
        for index in range(self.n):
            self[index] = color

    def write(self) -> None:
        pass

    def _places(self, index: int) -> list[int]:
        return [index * self.bpp + offset for offset in self.ORDER[: self.bpp]]
