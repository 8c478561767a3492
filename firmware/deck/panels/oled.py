"""A 128x64 OLED on I2C, with an SSD1306, SSD1309 or SH1106. A cell is a shape of 4x4 pixels."""

from micropython import const

from deck.panels import FRAME_BYTES, Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C, Pin

# A hex digit is a column, the left one last, with the top in bit 0.
_SHAPES = (0, 0x0272, 0x0757, 0xFFFF)  # by colour: nothing, a cross, a ring and a full square

ADDRESSES = (0x3C, 0x3D)

# A control byte says what follows it.
_COMMANDS = const(0x00)
_ONE_COMMAND = const(0x80)
_DATA = const(0x40)

# Commands, named as in the SSD1306's datasheet.
_LOWER_COLUMN = const(0x00)
_HIGHER_COLUMN = const(0x10)
_ADDRESSING_MODE = const(0x20)
_DEACTIVATE_SCROLL = const(0x2E)
_START_LINE = const(0x40)
_CONTRAST = const(0x81)
_CHARGE_PUMP = const(0x8D)
_SEGMENT_REMAP = const(0xA0)  # plus 1 to flip left and right
_RESUME_TO_RAM = const(0xA4)
_NORMAL_DISPLAY = const(0xA6)
_MULTIPLEX_RATIO = const(0xA8)
_DISPLAY_OFF = const(0xAE)
_DISPLAY_ON = const(0xAF)
_PAGE_START = const(0xB0)
_COM_SCAN_DIRECTION = const(0xC0)  # plus 8 to flip top and bottom
_DISPLAY_OFFSET = const(0xD3)
_CLOCK_DIVIDE = const(0xD5)
_PRECHARGE_PERIOD = const(0xD9)
_COM_PINS = const(0xDA)

_OFF = bytes([_COMMANDS, _DISPLAY_OFF])
_ON = bytes([_COMMANDS, _DISPLAY_ON])
_SETUP = bytes(
    [_COMMANDS]
    + [_CLOCK_DIVIDE, 0x80]  # as after a reset
    + [_MULTIPLEX_RATIO, 63]  # 64 rows
    + [_DISPLAY_OFFSET, 0, _START_LINE]
    + [_COM_PINS, 0x12]  # interleaved rows
    + [_CONTRAST, 0xCF]
    + [_RESUME_TO_RAM, _NORMAL_DISPLAY]
)
_SSD1306_SETUP = bytes(
    [_CHARGE_PUMP, 0x14]  # on
    + [_PRECHARGE_PERIOD, 0xF1]
    + [_DEACTIVATE_SCROLL]
    + [_ADDRESSING_MODE, 2]  # by page, the only mode of an SH1106
)
_HEADER = bytes(
    [_ONE_COMMAND, _PAGE_START, _ONE_COMMAND, _LOWER_COLUMN, _ONE_COMMAND, _HIGHER_COLUMN, _DATA]
)
_HEADER_BYTES = const(7)

# The display's byte is eight pixels high, so the least to send is a pair: a cell and the one below.
_PAIRS = const(256)
_PAGE_PAIRS = const(32)
_STALE = b"\x01"

# Time on the bus, in bits. A byte takes nine, and a write adds a start, the address and a stop.
_BITS_PER_MS = const(400)
_HEADER_BITS = const(11 + 9 * _HEADER_BYTES)
_PAIR_BITS = const(9 * 4)
_ON_BITS = const(11 + 9 * 2)
_PASS_BITS = const(2 * _BITS_PER_MS)
_SLOW_PASS_BITS = const(560)
_WHOLE_BITS = const(25 * _BITS_PER_MS)

_REFRESH_MS = const(100)
_REFRESH_PAIRS = const(16)
_RETRY_MS = const(500)


def _by_color(_x: int, _y: int, color: int) -> int:
    return _SHAPES[color]


def _solid(_x: int, _y: int, color: int) -> int:
    return 0xFFFF if color else 0


class OledPanel(Panel):
    """A whole frame takes 25 ms. So after a poll(), show() sends only 2 ms of it.

    A power glitch resets the display, and its state cannot be read back. So while nothing changes,
    the picture is sent again piece by piece, and then the settings.
    """

    polled = shaped = True

    def __init__(
        self, i2c: "I2C", sh1106: bool, turned: bool, mirror: bool, reset: "Pin | None" = None
    ) -> None:
        self._reset = reset
        self._i2c = i2c
        self._first_column = 2 if sh1106 else 0  # its RAM is 132 wide
        segments = _SEGMENT_REMAP + (1 if turned == mirror else 0)
        rows = _COM_SCAN_DIRECTION + (0 if turned else 8)
        self._flips = bytes((_COMMANDS, segments, rows))
        self._setup = _SETUP + self._flips[1:] + (b"" if sh1106 else _SSD1306_SETUP)
        self._frame = bytearray(FRAME_BYTES)
        self.shapes = self.usual_shapes = _by_color
        self._sent_shapes: object = None
        self._stale = bytearray(_PAIRS)
        self._line = bytearray(_HEADER + bytes(4 * _PAGE_PAIRS))
        view = memoryview(self._line)  # cut to each length now, since a slice allocates
        self._runs = [view[: _HEADER_BYTES + 4 * pairs] for pairs in range(_PAGE_PAIRS + 1)]
        self._address = self._next = self._refreshed = self._wait_ms = 0
        self._on = self._in_pass = self._unsent = False
        self.darken()

    def poll(self, ms: int) -> bool:
        self._in_pass = True
        self._wait_ms -= ms
        return self._unsent or self._wait_ms < 0

    def show(self, frame: bytearray) -> None:
        in_pass, self._in_pass = self._in_pass, False
        if self.shapes is not self._sent_shapes:
            self._sent_shapes = self.shapes
            self._mark(0, _PAIRS)
        slow = self.shapes and self.shapes is not _by_color  # a view works out each shape
        if frame != self._frame:
            self._update(frame)
            if in_pass and slow:
                return  # a move and its shapes are too much for one pass
        if not self._address:
            if self._wait_ms < 0 or not in_pass:
                self.darken()
            if in_pass or not self._address:
                return
        if self._wait_ms < 0 and not self._unsent:
            self._refresh()
        if in_pass:
            self._send(_SLOW_PASS_BITS if slow else _PASS_BITS)
        else:
            self._send(_WHOLE_BITS)

    def answers(self) -> bool:
        return bool(self._address)

    def reshape(self, x: int, y: int, size: int) -> None:
        self._mark((y >> 1) * _PAGE_PAIRS + x, size)  # a square of two lies within one page

    def stall(self) -> None:
        if self._on:  # finish the frame, or half of it would show during the stall
            self._send(_WHOLE_BITS - _PASS_BITS)

    def hold(self, held: bool) -> None:
        if self._reset:
            self._reset.init(hold=held)  # type: ignore[call-arg]

    def darken(self) -> None:
        """Also finds the display and sets it up. It stays off until a whole frame has been sent."""
        self._on = False
        for address in ADDRESSES:
            self._address = address
            if self._write(_OFF) and self._write(self._setup):
                self._next = 0
                self._mark(0, _PAIRS)
                return

    def _write(self, data: "bytes | memoryview") -> bool:
        try:
            self._i2c.writeto(self._address, data)
        except OSError:  # unplugged, or a loose wire
            self._address = 0
            self._on = self._unsent = False
            self._wait_ms = _RETRY_MS
            return False
        return True

    def _mark(self, first: int, pairs: int) -> None:
        for pair in range(first, first + pairs):
            self._stale[pair] = 1
        self._unsent = bool(self._address)

    def _update(self, frame: bytearray) -> None:
        known = self._frame
        at = 0
        for byte in frame:
            if byte != known[at]:
                changed = byte ^ known[at]
                known[at] = byte
                pair = (at >> 4) * _PAGE_PAIRS + (at & 7) * 4
                while changed:
                    if changed & 3:
                        self._stale[pair] = 1
                    changed >>= 2
                    pair += 1
            at += 1
        self._unsent = bool(self._address)

    def _refresh(self) -> None:
        self._wait_ms = _REFRESH_MS
        if self._refreshed < _PAIRS:
            self._write(self._flips)  # the display applies it as the data arrives
            self._mark(self._refreshed, _REFRESH_PAIRS)
            self._refreshed += _REFRESH_PAIRS
        else:
            self._refreshed = 0
            if self._write(self._setup):
                self._write(_ON)

    def _send(self, budget: int) -> None:
        """Resumes where it stopped, so that constant changes at the top cannot delay the bottom."""
        stale = self._stale
        while self._unsent:
            first = stale.find(_STALE, self._next)
            if first < 0:
                if not self._on:
                    if budget < _ON_BITS:
                        return
                    budget -= _ON_BITS
                    self._on = self._write(_ON)
                self._unsent = self._on and self._next > 0
                self._next = 0
                continue
            room = min((budget - _HEADER_BITS) // _PAIR_BITS, _PAGE_PAIRS - first % _PAGE_PAIRS)
            if room < 1:
                return
            pairs = count = 1
            while count < room and count < pairs + 2:  # a gap of one is cheaper than a header
                count += 1
                if stale[first + count - 1]:
                    pairs = count
            budget -= _HEADER_BITS + _PAIR_BITS * pairs
            self._next = first + pairs
            self._draw(first, pairs)
            self._write(self._runs[pairs])

    def _draw(self, first: int, pairs: int) -> None:
        line, frame, shapes = self._line, self._frame, self.shapes or _solid
        page, left = first // _PAGE_PAIRS, first % _PAGE_PAIRS
        column = self._first_column + 4 * left
        line[1] = _PAGE_START | page
        line[3] = _LOWER_COLUMN | column & 15
        line[5] = _HIGHER_COLUMN | column >> 4
        at = _HEADER_BYTES
        for x in range(left, left + pairs):
            self._stale[page * _PAGE_PAIRS + x] = 0
            byte, shift = 16 * page + (x >> 2), 2 * (x & 3)
            upper = shapes(x, 2 * page, frame[byte] >> shift & 3)
            lower = shapes(x, 2 * page + 1, frame[byte + 8] >> shift & 3) << 4
            line[at] = upper & 15 | lower & 0xF0
            line[at + 1] = upper >> 4 & 15 | lower >> 4 & 0xF0
            line[at + 2] = upper >> 8 & 15 | lower >> 8 & 0xF0
            line[at + 3] = upper >> 12 | lower >> 12 & 0xF0
            at += 4
