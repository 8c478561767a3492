"""A 128x64 OLED on I2C, with an SSD1306 or an SH1106. A cell is 4x4 pixels, a colour is a shape."""

from micropython import const

from deck.panels import FRAME_BYTES, Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

# Four columns for each colour, the top in bit 0: nothing, a cross, a ring and a full square.
_SHAPES = b"\x00\x00\x00\x00\x02\x07\x02\x00\x07\x05\x07\x00\x0f\x0f\x0f\x0f"

_ADDRESSES = (0x3C, 0x3D)
_OFF = b"\x00\xae"  # a write that starts with 0 is all commands
_ON = b"\x00\xaf"
# The clock, 64 rows, no offset, from line 0, interleaved rows, contrast, show the RAM, not inverse.
_SETUP = b"\x00\xd5\x80\xa8\x3f\xd3\x00\x40\xda\x12\x81\xcf\xa4\xa6"
# The charge pump, its precharge, no scrolling, and page addressing, which is all an SH1106 has.
_SSD1306_SETUP = b"\x8d\x14\xd9\xf1\x2e\x20\x02"
_HEADER = b"\x80\xb0\x80\x00\x80\x10\x40"  # the page, the column's two halves, and "data follows"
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
_PASS_MS = const(2)
_WHOLE_MS = const(25)

_REFRESH_MS = const(100)
_REFRESH_PAIRS = const(16)
_RETRY_MS = const(500)


class OledPanel(Panel):
    """A whole frame takes 25 ms. So after a poll(), show() sends only 2 ms of it.

    A display forgets everything when its power blinks, and cannot be asked. So while the picture
    stands still, it is sent again piece by piece, and then the settings.
    """

    polled = True

    def __init__(self, i2c: "I2C", sh1106: bool, turned: bool, mirror: bool) -> None:
        self._i2c = i2c
        self._first_column = 2 if sh1106 else 0  # its RAM is 132 wide
        self._facing = bytes((0, 0xA1 if turned == mirror else 0xA0, 0xC0 if turned else 0xC8))
        self._setup = _SETUP + self._facing[1:] + (b"" if sh1106 else _SSD1306_SETUP)
        self._frame = bytearray(FRAME_BYTES)
        self._stale = bytearray(_PAIRS)
        self._line = bytearray(_HEADER + bytes(4 * _PAGE_PAIRS))
        view = memoryview(self._line)  # cut to each length now, since a slice allocates
        self._runs = [view[: _HEADER_BYTES + 4 * pairs] for pairs in range(_PAGE_PAIRS + 1)]
        self._address = self._next = self._refreshed = self._wait_ms = 0
        self._on = self._in_pass = self._behind = False
        self.darken()

    def poll(self, ms: int) -> bool:
        self._in_pass = True
        self._wait_ms -= ms
        return self._behind or self._wait_ms < 0

    def show(self, frame: bytearray) -> None:
        in_pass, self._in_pass = self._in_pass, False
        if frame != self._frame:
            self._update(frame)
        if not self._address:
            if self._wait_ms < 0 or not in_pass:
                self.darken()
            if in_pass or not self._address:
                return
        if self._wait_ms < 0 and not self._behind:
            self._refresh()
        self._send(_PASS_MS if in_pass else _WHOLE_MS)

    def stall(self) -> None:
        if self._on:  # or half a picture would stand for as long as the stall
            self._send(_WHOLE_MS - _PASS_MS)

    def darken(self) -> None:
        """Also finds the display and sets it up. It stays off until a whole frame has been sent."""
        self._on = False
        for address in _ADDRESSES:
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
            self._on = self._behind = False
            self._wait_ms = _RETRY_MS
            return False
        return True

    def _mark(self, first: int, pairs: int) -> None:
        for pair in range(first, first + pairs):
            self._stale[pair] = 1
        self._behind = bool(self._address)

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
        self._behind = bool(self._address)

    def _refresh(self) -> None:
        self._wait_ms = _REFRESH_MS
        if self._refreshed < _PAIRS:
            self._write(self._facing)  # the display applies it as the data arrives
            self._mark(self._refreshed, _REFRESH_PAIRS)
            self._refreshed += _REFRESH_PAIRS
        else:
            self._refreshed = 0
            if self._write(self._setup):
                self._write(_ON)

    def _send(self, most_ms: int) -> None:
        """Goes on from where it stopped, so that a busy top cannot starve the bottom."""
        stale, budget = self._stale, most_ms * _BITS_PER_MS
        while self._behind:
            first = stale.find(_STALE, self._next)
            if first < 0:
                if not self._on:
                    if budget < _ON_BITS:
                        return
                    budget -= _ON_BITS
                    self._on = self._write(_ON)
                self._behind = self._on and self._next > 0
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
        line, frame = self._line, self._frame
        page, left = first // _PAGE_PAIRS, first % _PAGE_PAIRS
        column = self._first_column + 4 * left
        line[1] = 0xB0 | page
        line[3] = column & 15
        line[5] = 0x10 | column >> 4
        at = _HEADER_BYTES
        for x in range(left, left + pairs):
            self._stale[page * _PAGE_PAIRS + x] = 0
            upper = (frame[16 * page + (x >> 2)] >> 2 * (x & 3) & 3) * 4
            lower = (frame[16 * page + 8 + (x >> 2)] >> 2 * (x & 3) & 3) * 4
            for part in range(4):
                line[at + part] = _SHAPES[upper + part] | _SHAPES[lower + part] << 4
            at += 4
