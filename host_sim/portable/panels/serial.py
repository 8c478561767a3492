"""The serial panel. With the latch low it takes 1,024 bits, a red and then a green one for each
LED, and it shows them when the latch rises.
"""

from host_sim.portable.panels import PanelModel, ShiftRegister

_AT_POWER_UP = b"\x96" * 128  # nothing says that it starts dark


class SerialModel(PanelModel):
    def power_up(self) -> None:
        self._register = ShiftRegister(_AT_POWER_UP)
        self._shown = bytearray(_AT_POWER_UP)
        self._listening = False
        self._cached = (-1, b"")

    def shift(self, byte: int) -> None:
        if self._listening:
            self._register.shift(byte)

    def set_latch(self, level: int) -> None:
        if level and self._listening:
            self._register.copy_to(self._shown)
            self.frames_received += 1
        self._listening = not level

    def frame(self) -> bytes:
        if self._cached[0] != self.frames_received:
            colors = (0, self._green, self._red, self._red | self._green)
            frame = bytearray(len(self._cells))
            for at, byte in enumerate(self._shown):
                for led in range(4 if byte else 0):
                    frame[self._cells[4 * at + led]] = colors[byte >> 6 - 2 * led & 3]
            self._cached = (self.frames_received, bytes(frame))
        return self._cached[1]
