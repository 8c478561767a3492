"""The scanned panel: eight 8x8 modules on a chain of 24 74HC595, lit a row at a time."""

from time import sleep_ms

from machine import Timer
from micropython import const

from deck.panels import Panel, hold_bus
from deck.panels.mirror import Mirror

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from machine import SPI, Pin

    Page = list[bytes] | list[memoryview]

_ROWS = const(8)
_MODULES = const(8)
_ROW_BYTES = const(24)  # green columns, red columns and rows of each module, the last module first
_ROWS_PER_SECOND = const(1000)

# The two entries of _pages.
_NEXT = const(0)
_SCANNING = const(1)


def bit_of(led: int, color: int) -> int:
    module, row, column = led >> 6, (led >> 3) & 7, led & 7
    return (row * _ROW_BYTES + (_MODULES - 1 - module) * 3 + 1 - color) * 8 + column


def dark_row(columns_off: int, rows_off: int) -> bytes:
    """Each argument is the byte that turns all eight of its lines off: 0 or 0xFF."""
    return bytes((columns_off, columns_off, rows_off)) * _MODULES


def send_row(spi: "SPI", latch: "Pin", row: bytes) -> None:
    spi.write(row)
    latch.value(1)
    latch.value(0)


class ScannedPanel(Panel):
    """A page is a frame as eight ready rows. One is scanned while the other is drawn."""

    def __init__(
        self,
        spi: "SPI",
        latch: "Pin",
        bus: "tuple[Pin, ...]",
        table: "array[int]",
        columns_off: int,
        rows_off: int,
    ) -> None:
        self._spi = spi
        self._latch = latch
        self._bus = bus
        self._dark = [dark_row(columns_off, rows_off)] * _ROWS
        self._pages: list[Page] = [self._dark, self._dark]
        blank = b"".join([dark_row(columns_off, rows_off ^ (1 << row)) for row in range(_ROWS)])
        self._mirrors = [Mirror(table, bytearray(blank)) for _ in range(2)]
        self._drawn = [_rows_of(mirror.buffer) for mirror in self._mirrors]
        self._row = 0
        self.timer: Timer | None = None

    def show(self, frame: bytearray) -> None:
        pages = self._pages
        pages[_NEXT] = pages[_SCANNING]  # so that the scan cannot move on to a half-drawn page
        spare = 1 if pages[_SCANNING] is self._drawn[0] else 0
        self._mirrors[spare].update(frame)
        pages[_NEXT] = self._drawn[spare]
        if not self.timer:  # started late, because the imports at boot would stall the scan
            self.timer = Timer(0)
            self.timer.init(freq=_ROWS_PER_SECOND, callback=self._scan)

    def stall(self) -> None:
        # No callback runs during a flash write, and a row left on would get eight times its duty.
        self._pages[_NEXT] = self._pages[_SCANNING] = self._dark
        send_row(self._spi, self._latch, self._dark[0])

    def hold(self, held: bool) -> None:
        if held:
            self._stop()
        hold_bus(self._spi, self._latch, self._bus, held)

    def close(self) -> None:
        self._stop()
        self._spi.deinit()

    def _stop(self) -> None:
        self.stall()
        if self.timer:
            self.timer.deinit()
            self.timer = None
            sleep_ms(1)  # a callback that was already scheduled still needs the bus

    def _scan(self, _timer: Timer) -> None:
        # No branches: MicroPython raises a pending Ctrl-C at a branch, and a callback swallows it.
        # The row sent last time is latched first, so every row is lit for the same time.
        self._latch.value(1)
        self._latch.value(0)
        row = self._row = (self._row + 1) & (_ROWS - 1)
        page = self._pages[_SCANNING] = self._pages[row > 0]  # _NEXT at row 0, so nothing tears
        self._spi.write(page[row])


def _rows_of(page: bytearray) -> "Page":
    view = memoryview(page)
    return [view[at : at + _ROW_BYTES] for at in range(0, len(page), _ROW_BYTES)]
