"""A model of the serial panel: it turns the bits on its three wires back into light.

With the latch low it takes 1,024 bits, a red and then a green one for each LED, row by row from
the top left. It shows them when the latch rises.
"""

from host_sim.portable.frames import GREEN, HEIGHT, RED, WIDTH

_BYTES = WIDTH * HEIGHT * 2 // 8


class SerialPanel:
    def __init__(self, data: int, clock: int, latch: int) -> None:
        self.data = data
        self.clock = clock
        self.latch = latch
        self.frames_received = 0
        self._listening = False
        self._count = 0
        self._incoming = bytearray(_BYTES)
        self._shown = bytearray(b"\x96" * _BYTES)  # nothing says that it powers up dark

    def shift(self, byte: int) -> None:
        """Takes eight clocked bits; the byte's highest bit came first."""
        if not self._listening or self._count == _BYTES:
            raise ValueError("the serial panel was clocked outside a frame")
        self._incoming[self._count] = byte
        self._count += 1

    def set_latch(self, level: int) -> None:
        if level and self._count:
            if self._count != _BYTES:
                raise ValueError("the serial panel was sent part of a frame")
            self._shown, self._incoming = self._incoming, self._shown
            self._count = 0
            self.frames_received += 1
        self._listening = not level

    def frame(self) -> bytes:
        return b"".join([_FOUR_LEDS[byte] for byte in self._shown])


_FOUR_LEDS = [
    bytes([(byte >> red & 1) * RED | (byte >> red - 1 & 1) * GREEN for red in (7, 5, 3, 1)])
    for byte in range(256)
]
