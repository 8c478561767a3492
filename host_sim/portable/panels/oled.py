"""A 128x64 OLED module on I2C, with an SSD1306, an SSD1309 or an SH1106.

The RAM is eight pages of columns; a byte is eight pixels of a column, the top one in bit 0. The
glass is mounted so that the picture is upright with both the segments and the rows remapped.
"""

from host_sim.portable.frames import AMBER, GREEN, HEIGHT, OFF, RED, WIDTH
from host_sim.portable.panels import BITS_REVERSED, PanelModel

PIXELS_WIDE = 128
PIXELS_HIGH = 64

_PAGES = 8
_HORIZONTAL, _VERTICAL, _BY_PAGE = range(3)
# How many bytes follow each command that takes any.
_COMMON_ARGUMENTS = [(command, 1) for command in b"\x81\xa8\xd3\xd5\xd9\xda\xdb"]
_SSD_ARGUMENTS = [(0x20, 1), (0x21, 2), (0x22, 2), (0x29, 5), (0x2A, 5), (0xA3, 2)]
_ARGUMENTS = {
    "sh1106": dict(_COMMON_ARGUMENTS + [(0xAD, 1)]),
    "ssd1306": dict(_COMMON_ARGUMENTS + _SSD_ARGUMENTS + [(0x26, 6), (0x27, 6), (0x8D, 1)]),
    "ssd1309": dict(_COMMON_ARGUMENTS + _SSD_ARGUMENTS),  # it has no charge pump to turn on
}

# How a program's colours are drawn.
_SHAPES = {
    OFF: ("....", "....", "....", "...."),
    RED: (".#..", "###.", ".#..", "...."),
    GREEN: ("###.", "#.#.", "###.", "...."),
    AMBER: ("####", "####", "####", "####"),
}
_COLORS = {
    sum([(rows[y][x] == "#") << 8 * x + y for x in range(4) for y in range(4)]): color
    for color, rows in _SHAPES.items()
}
_MIDDLE = 0x060600
_BITS = [bytes([byte >> bit & 1 for byte in range(256)]) for bit in range(8)]


class OledModel(PanelModel):
    def power_up(self) -> None:
        self.latch_pin = None
        self.reset_pin = self._wiring["panel"].get("reset")
        self._address = self._wiring["panel"].get("address", 0x3C)
        self._sh1106 = self._wiring["panel"]["type"] == "sh1106"
        self._arguments = _ARGUMENTS[self._wiring["panel"]["type"]]
        self._width = 132 if self._sh1106 else 128
        self._upside_down = self._wiring["tiles"]["rotation"] == 180
        self._mirrored = self._wiring["tiles"]["mirror"]
        self._frame = self._pixels = b""
        self.plug_in()

    def set_reset(self, level: int) -> None:
        if not level:
            self.unplug()
        elif not self._powered:
            self.plug_in()

    def unplug(self) -> None:
        self._powered = False
        self._changed = True

    def plug_in(self) -> None:
        """Powers up afresh: the registers as after a reset, and noise in the RAM."""
        self._powered = self._changed = True
        self._ram = bytearray([(at * at * 7 + at * 73) % 251 for at in range(_PAGES * self._width)])
        self._on = self._all_lit = self._inverse = False
        self._segments_remapped = self._rows_remapped = False
        self._pump = 0x8D not in self._arguments
        self._interleaved = True
        self._start_line = self._offset = 0
        self._last_row = PIXELS_HIGH - 1
        self._addressing = _BY_PAGE
        self._page = self._column = self._first_page = self._first_column = 0
        self._last_page, self._last_column = _PAGES - 1, self._width - 1
        self._command = self._awaited = 0

    def transfer(self, address: int, data: bytes) -> bool:
        if not self._powered or address != self._address:
            return False
        is_control, single, is_data = True, False, False
        for byte in data:
            if is_control:  # Co: one byte, then another control byte. D/C: data, not a command.
                is_control, single, is_data = False, byte > 0x7F, byte & 0x40 > 0
                continue
            is_control = single
            if is_data:
                self._store(byte)
            elif self._awaited:
                self._awaited -= 1
                self._take_argument(byte)
            else:
                self._obey(byte)
        self.frames_received += 1
        return True

    def pixels(self) -> bytes:
        """Row by row from the top left, as seen from the front: 1 is lit."""
        self._update_glass()
        if not self._pixels:
            rows = [bytes([bit[byte] for byte in page]) for page in self._glass for bit in _BITS]
            self._pixels = b"".join(rows)
        return self._pixels

    def frame(self) -> bytes:
        """A cell that holds none of the shapes is red if its middle is lit."""
        self._update_glass()
        if not self._frame:
            frame = bytearray(WIDTH * HEIGHT)
            for number, page in enumerate(self._glass):
                for x in range(WIDTH):
                    at = 4 * x
                    a, b, c, d = page[at], page[at + 1], page[at + 2], page[at + 3]
                    if not (a or b or c or d):
                        continue
                    for half in (0, 4):
                        y = 2 * number + half // 4
                        shape = a >> half & 15 | (b >> half & 15) << 8
                        shape |= (c >> half & 15) << 16 | (d >> half & 15) << 24
                        frame[y * WIDTH + x] = _COLORS.get(shape, RED if shape & _MIDDLE else OFF)
            self._frame = bytes(frame)
        return self._frame

    def _store(self, byte: int) -> None:
        column, page, width = self._column, self._page, self._width
        if column < width:  # the remap acts on a write, not on what the RAM holds
            at = page * width + (column if self._segments_remapped else width - 1 - column)
            if self._ram[at] != byte:
                self._ram[at] = byte
                self._changed = True
        column_ends, page_ends = column == self._last_column, page == self._last_page
        if self._addressing != _VERTICAL or page_ends:
            self._column = self._first_column if column_ends and not self._sh1106 else column + 1
        if self._addressing == _VERTICAL or (self._addressing == _HORIZONTAL and column_ends):
            self._page = self._first_page if page_ends else (page + 1) % _PAGES

    def _obey(self, command: int) -> None:
        if command in self._arguments:
            self._command, self._awaited = command, self._arguments[command]
        elif command < 0x20 or 0xB0 <= command <= 0xB7:
            if self._addressing != _BY_PAGE:
                return
            if command < 0x10:
                self._column = self._column & 0xF0 | command
            elif command < 0x20:
                self._column = self._column & 0x0F | (command & 15) << 4
            else:
                self._page = command & 7
        else:
            self._changed = True
            odd = command & 1 > 0
            if 0x40 <= command <= 0x7F:
                self._start_line = command & 63
            elif command & 0xFE == 0xA0:
                self._segments_remapped = odd
            elif command & 0xFE == 0xA4:
                self._all_lit = odd
            elif command & 0xFE == 0xA6:
                self._inverse = odd
            elif command & 0xFE == 0xAE:
                self._on = odd
            elif command & 0xF0 == 0xC0:
                self._rows_remapped = command & 8 > 0

    def _take_argument(self, value: int) -> None:
        command = self._command
        self._changed = True
        if command == 0x20 and value & 3 != 3:
            self._addressing = value & 3
        elif command == 0x21 and self._awaited:
            self._column = self._first_column = value & 127
        elif command == 0x21:
            self._last_column = value & 127
        elif command == 0x22 and self._awaited:
            self._page = self._first_page = value & 7
        elif command == 0x22:
            self._last_page = value & 7
        elif command == 0x8D:
            self._pump = value & 4 > 0
        elif command == 0xAD:
            self._pump = value & 1 > 0
        elif command == 0xA8:
            self._last_row = value & 63
        elif command == 0xD3:
            self._offset = value & 63
        elif command == 0xDA:
            self._interleaved = value & 0x10 > 0

    def _update_glass(self) -> None:
        """Works out the light, as pages of columns like the RAM's, if it may have changed."""
        if self._changed:
            self._changed = False
            self._frame = self._pixels = b""
            rows = [self._row_at(y) for y in range(PIXELS_HIGH)]
            self._glass = [self._light(rows[top : top + 8]) for top in range(0, PIXELS_HIGH, 8)]

    def _row_at(self, y: int) -> int:
        """The row of the RAM that this line of the glass shows, or -1."""
        line = y if self._upside_down else PIXELS_HIGH - 1 - y
        if not self._interleaved:
            line = line // 2 + line % 2 * 32
        if line > self._last_row or not (self._powered and self._on and self._pump):
            return -1
        if self._rows_remapped:
            line = self._last_row - line
        return (line + self._start_line + self._offset) % PIXELS_HIGH

    def _light(self, rows: list[int]) -> bytes:
        top = rows[0] & ~7
        whole_page = list(range(top, top + 8))
        if rows == whole_page:
            light = self._visible(top)
        elif rows == whole_page[::-1]:
            light = [BITS_REVERSED[byte] for byte in self._visible(top)]
        else:
            light = [0] * PIXELS_WIDE
            for bit, row in enumerate(rows):
                for x, byte in enumerate(self._visible(row) if row >= 0 else ()):
                    light[x] |= (byte >> row % 8 & 1) << bit
        return bytes(light[::-1] if self._upside_down != self._mirrored else light)

    def _visible(self, row: int) -> list[int]:
        """The columns of this row's page that reach the glass."""
        if self._all_lit:
            return [0xFF] * PIXELS_WIDE
        start = row // 8 * self._width + (self._width - PIXELS_WIDE) // 2
        columns = list(self._ram[start : start + PIXELS_WIDE])
        return [byte ^ 0xFF for byte in columns] if self._inverse else columns
