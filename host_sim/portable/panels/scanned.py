"""The scanned panel: 24 74HC595 in a chain, three for each 8x8 module.

Counting from the chip they drive a module's rows, red columns and green columns; bit 0 is row or
column 1. An LED is lit while both its row and its column are on.
"""

from host_sim.portable.panels import PanelModel, ShiftRegister

_REGISTERS = 24
_AT_POWER_UP = b"\x5a\x3c\x99" * 8
_EYE_MS = 8  # light lingers in the eye for one whole scan
_REMEMBERED = 12
_SET_BITS = [[bit for bit in range(8) if byte >> bit & 1] for byte in range(256)]


class ScannedModel(PanelModel):
    def power_up(self) -> None:
        self._rows_off = 0 if self._wiring["panel"]["row_on"] == "high" else 0xFF
        self._columns_off = 0 if self._wiring["panel"]["column_on"] == "high" else 0xFF
        self._chain = ShiftRegister(_AT_POWER_UP)
        self._level = 0
        # The latest outputs and when each was replaced, in a ring.
        self._outputs = [bytearray(_AT_POWER_UP) for _ in range(_REMEMBERED)]
        self._ended = [-_EYE_MS] * _REMEMBERED
        self._latest = 0
        self._since = self._clock.now
        self._overload_ms = self._longest_dwell_ms = 0
        self._overloaded = False

    @property
    def overload_ms(self) -> int:
        """How long, in all, two or more rows of a module have been lit together."""
        self._measure_outputs()
        return self._overload_ms + self._overloaded * (self._clock.now - self._since)

    @property
    def longest_dwell_ms(self) -> int:
        """The longest time for which one lit state stayed on the outputs."""
        self._measure_outputs()
        return self._longest_dwell_ms

    def shift(self, byte: int) -> None:
        self._chain.shift(byte)

    def set_latch(self, level: int) -> None:
        if level and not self._level:
            now = self._clock.now
            if now > self._since:  # a state that lasted no time gave no light
                self._overload_ms = self.overload_ms
                self._ended[self._latest] = self._since = now
                self._latest = (self._latest + 1) % _REMEMBERED
            self._chain.copy_to(self._outputs[self._latest])
        self._level = level

    def lit_now(self) -> bytes:
        """The LEDs that carry current at this instant."""
        return self._light([self._outputs[self._latest]])

    def frame(self) -> bytes:
        forgotten = self._clock.now - _EYE_MS + 1
        recent = [at for at in range(_REMEMBERED) if self._ended[at] > forgotten]
        return self._light([self._outputs[at] for at in recent + [self._latest]])

    def _light(self, states: list[bytearray]) -> bytes:
        frame = bytearray(len(self._cells))
        for outputs in states:
            for module in range(8):
                at = _REGISTERS - 1 - 3 * module  # the first byte sent has gone furthest
                rows = outputs[at] ^ self._rows_off
                for color, register in ((self._red, at - 1), (self._green, at - 2)):
                    for column in _SET_BITS[outputs[register] ^ self._columns_off]:
                        for row in _SET_BITS[rows]:
                            frame[self._cells[64 * module + 8 * row + column]] |= color
        return bytes(frame)

    def _measure_outputs(self) -> None:
        outputs = self._outputs[self._latest]
        lit = self._overloaded = False
        for at in range(0, _REGISTERS, 3):
            rows = outputs[at + 2] ^ self._rows_off
            if rows and not outputs[at] == outputs[at + 1] == self._columns_off:
                lit = True
                self._overloaded |= len(_SET_BITS[rows]) > 1
        if lit:
            self._longest_dwell_ms = max(self._longest_dwell_ms, self._clock.now - self._since)
