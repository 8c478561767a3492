"""Eight 8x8 modules on a chain of MAX7219, in one colour, kept within a current budget."""

from micropython import const

from deck.panels import FRAME_BYTES, Panel, hold_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from machine import SPI, Pin

_ROWS = const(8)
_LINE_BYTES = const(16)  # a register and its value for each module, the last module first

# The datasheet's register map. Digits 0 to 7, a module's rows, are at 1 to 8.
_DECODE_MODE = const(0x09)
_INTENSITY = const(0x0A)
_SCAN_LIMIT = const(0x0B)
_SHUTDOWN = const(0x0C)  # 0 shuts down, and 1 is normal operation
_DISPLAY_TEST = const(0x0F)
# Test mode lights every LED in full, so it is ended first.
_REGISTERS = bytes(
    [_DISPLAY_TEST, _DECODE_MODE, _SCAN_LIMIT, _INTENSITY, 1, 2, 3, 4, 5, 6, 7, 8, _SHUTDOWN]
)
_REFRESH_MS = const(50)  # for each register

_INTENSITIES = (0, 1, 2, 3, 4, 6, 9, 15)  # by brightness
# An LED takes 40 mA in one row of eight, for 2 * intensity + 1 parts of that time in 32.
_LED_MA = const(5)
_PARTS = const(32)


def bit_of(led: int, _color: int) -> int:
    module, row, column = led >> 6, (led >> 3) & 7, led & 7
    return (row * _LINE_BYTES + 15 - 2 * module) * 8 + 7 - column


def blank(spi: "SPI", latch: "Pin") -> None:
    for register in (_SHUTDOWN, _DISPLAY_TEST):
        _send(spi, latch, bytes((register, 0)) * 8)


def _send(spi: "SPI", latch: "Pin", line: "bytes | bytearray") -> None:
    latch.value(0)
    spi.write(line)
    latch.value(1)


class Max7219Panel(Panel):
    """3.3 V signals are below the chip's rating and can be garbled, so registers are refreshed."""

    polled = True

    def __init__(
        self,
        spi: "SPI",
        latch: "Pin",
        bus: "tuple[Pin, ...]",
        table: "array[int]",
        brightness: int,
        max_ma: int,
    ) -> None:
        self._spi = spi
        self._latch = latch
        self._bus = bus
        # Compress the table to a fifth. The four cells of a frame's byte are in line on one module,
        # so store the first one's place (8 * row + column), the step to the next, and the module.
        self._places = bytearray(3 * FRAME_BYTES)
        for at in range(FRAME_BYTES):
            first, second = table[8 * at], table[8 * at + 2]
            place = self._places[3 * at] = first >> 7 << 3 | first & 7
            self._places[3 * at + 1] = ((second >> 7 << 3 | second & 7) - place) & 63
            self._places[3 * at + 2] = first >> 3 & 15
        self.brightness = brightness
        self._budget = max_ma * _PARTS // _LED_MA
        self._frame = bytearray(FRAME_BYTES)
        self._rows = [bytearray(bytes((1 + row, 0)) * 8) for row in range(_ROWS)]
        self._line = bytearray(_LINE_BYTES)
        self._values = bytearray(_DISPLAY_TEST + 1)  # of the control registers
        self._values[_SCAN_LIMIT] = _ROWS - 1
        self._lit = self._next = self._wait_ms = 0

    def poll(self, ms: int) -> bool:
        self._wait_ms -= ms
        return self._wait_ms < 0 or self._intensity() != self._values[_INTENSITY]

    def show(self, frame: bytearray) -> None:
        rows = self._update(frame) if frame != self._frame else 0
        values = self._values
        before = values[_INTENSITY]
        level = values[_INTENSITY] = self._intensity()
        if not values[_SHUTDOWN]:
            values[_SHUTDOWN] = 1
            for register in _REGISTERS:
                self._write(register)
            return
        if level < before:  # dim before more LEDs light, and brighten after they have gone out
            self._write(_INTENSITY)
        for row in range(_ROWS):
            if rows >> row & 1:
                _send(self._spi, self._latch, self._rows[row])
        if level > before:
            self._write(_INTENSITY)
        if self._wait_ms < 0:
            self._wait_ms = _REFRESH_MS
            self._next = (self._next + 1) % len(_REGISTERS)
            self._write(_REGISTERS[self._next])

    def darken(self) -> None:
        self._values[_SHUTDOWN] = 0
        blank(self._spi, self._latch)

    def hold(self, held: bool) -> None:
        hold_bus(self._spi, self._latch, self._bus, held)

    def close(self) -> None:
        super().close()
        self._spi.deinit()

    def _intensity(self) -> int:
        allowed = (self._budget // (self._lit or 1) - 1) >> 1
        return min(_INTENSITIES[self.brightness - 1], allowed)

    def _update(self, frame: bytearray) -> int:
        """Returns a bit for each row register that changed."""
        known = self._frame
        places = self._places
        lines = self._rows
        count = self._lit
        rows = at = 0
        for byte in frame:
            if byte != known[at]:
                lit = byte | byte >> 1
                changed = (lit ^ (known[at] | known[at] >> 1)) & 0b01010101  # a bit for each cell
                known[at] = byte
                place, step, module = places[3 * at], places[3 * at + 1], places[3 * at + 2]
                while changed:
                    if changed & 1:
                        lines[place >> 3][module] ^= 1 << (place & 7)
                        count += 1 if lit & 1 else -1
                        rows |= 1 << (place >> 3)
                    place = (place + step) & 63
                    changed >>= 2
                    lit >>= 2
            at += 1
        self._lit = count
        return rows

    def _write(self, register: int) -> None:
        if register <= _ROWS:
            line = self._rows[register - 1]
        else:
            line = self._line
            for at in range(0, _LINE_BYTES, 2):
                line[at] = register
                line[at + 1] = self._values[register]
        _send(self._spi, self._latch, line)
