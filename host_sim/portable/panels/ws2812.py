"""A chain of 512 WS2812. Each takes a green, a red and a blue byte."""

import struct

from host_sim.portable.panels import PanelModel

_CHANNELS = 3 * 512
_FULL_DRIVE_MA = 20


class Ws2812Model(PanelModel):
    def power_up(self) -> None:
        self.levels = bytearray(_CHANNELS)
        self.peak_ma = 0
        self.garbled = False  # SPI reached the data pin: real LEDs could light anything

    def shift(self, byte: int) -> None:
        self.garbled = True

    def pulses(self, data: bytes) -> None:
        if len(data) != _CHANNELS:
            raise ValueError("the WS2812 panel was not sent a whole frame")
        struct.pack_into("1536s", self.levels, 0, data)
        self.peak_ma = max(self.peak_ma, (sum(self.levels) * _FULL_DRIVE_MA + 254) // 255)
        self.frames_received += 1

    def frame(self) -> bytes:
        levels = self.levels
        if any(levels[at] for at in range(2, _CHANNELS, 3)):
            raise ValueError("a blue LED is lit")
        frame = bytearray(len(self._cells))
        for led, cell in enumerate(self._cells):
            frame[cell] = (levels[3 * led] and self._green) | (levels[3 * led + 1] and self._red)
        return bytes(frame)
