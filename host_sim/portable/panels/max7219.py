"""Eight MAX7219 in a chain, each with an 8x8 module wired as on an FC-16.

Each chip is a 16-bit shift register, and acts on its word when LOAD rises: bits 8 to 11 name a
register, and the low byte is its value. Digit 0 is a module's top row, and bit 7 its left column.
"""

from host_sim.portable.frames import RED
from host_sim.portable.panels import PanelModel, ShiftRegister

DECODE_MODE, INTENSITY, SCAN_LIMIT, SHUTDOWN, DISPLAY_TEST = 9, 10, 11, 12, 15

_CHIPS = 8
_SEGMENT_MA = 40  # with the usual 10k resistor
_CODE_B = b"\x7e\x30\x6d\x79\x33\x5b\x5f\x70\x7f\x7b\x01\x4f\x37\x0e\x67\x00"  # 0-9, -, EHLP, blank
_COLUMNS = [[column for column in range(8) if byte << column & 0x80] for byte in range(256)]


class Max7219Model(PanelModel):
    """`registers[chip][address]` may be changed, as noise would. Chip 0 is the one at DIN."""

    def power_up(self) -> None:
        # The datasheet promises a blank start, but the lines float until the firmware runs.
        self.registers = [
            bytearray([(at * 73 + chip * 151 + 90) % 251 for at in range(16)])
            for chip in range(_CHIPS)
        ]
        self._chain = ShiftRegister(b"\x5a\x3c" * _CHIPS)
        self._words = bytearray(2 * _CHIPS)
        self._level = 0
        self._cached = (b"", b"")

    @property
    def ma(self) -> float:
        """The mean current of the LEDs that are lit now."""
        total = 0.0
        for registers in self.registers:
            digits = _digits(registers)
            on_32nds = 31 if registers[DISPLAY_TEST] & 1 else 2 * (registers[INTENSITY] & 15) + 1
            lit = sum([len(_COLUMNS[segments]) for segments in digits])
            total += lit * _SEGMENT_MA * on_32nds / 32 / max(1, len(digits))
        return total

    def shift(self, byte: int) -> None:
        self._chain.shift(byte)  # whatever the level of LOAD

    def set_latch(self, level: int) -> None:
        if level and not self._level:
            words = self._words
            self._chain.copy_to(words)
            at = len(words)
            for registers in self.registers:  # the first word sent has gone furthest
                at -= 2
                registers[words[at] & 15] = words[at + 1]
            self.frames_received += 1
        self._level = level

    def frame(self) -> bytes:
        state = b"".join([bytes(registers) for registers in self.registers])
        if state != self._cached[0]:
            frame = bytearray(len(self._cells))
            for chip, registers in enumerate(self.registers):
                for row, segments in enumerate(_digits(registers)):
                    for column in _COLUMNS[segments]:
                        frame[self._cells[64 * chip + 8 * row + column]] = RED
            self._cached = (state, bytes(frame))
        return self._cached[1]


def _digits(registers: bytearray) -> list[int]:
    """The lit segments of each digit that is scanned."""
    if registers[DISPLAY_TEST] & 1:  # overrides every other register
        return [0xFF] * 8
    if not registers[SHUTDOWN] & 1:
        return []
    return [
        value & 0x80 | _CODE_B[value & 15] if registers[DECODE_MODE] >> digit & 1 else value
        for digit, value in enumerate(registers[1 : 2 + (registers[SCAN_LIMIT] & 7)])
    ]
