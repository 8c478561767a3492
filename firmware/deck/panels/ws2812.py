"""A panel of 512 WS2812 LEDs, kept within a current budget."""

from framebuf import GS8, FrameBuffer
from machine import bitstream
from micropython import const

from deck.panels import Panel
from deck.panels.mirror import Mirror

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from machine import Pin

_CHANNELS = const(512 * 3)  # green, red and blue of each LED
_TIMING_NS = (400, 850, 800, 450)  # high and low for a 0, then for a 1: 800 kHz
_FULL_DRIVE = const(255)
_FULL_DRIVE_MA = const(20)


def blank(pin: "Pin") -> None:
    bitstream(pin, 0, _TIMING_NS, bytes(_CHANNELS))


def bit_of(led: int, color: int) -> int:
    return 8 * (3 * led + 1 - color)


class Ws2812Panel(Panel):
    blocks_ms = 16

    def __init__(self, pin: "Pin", table: "array[int]", brightness: int, max_ma: int) -> None:
        self._pin = pin
        self._bytes = bytearray(_CHANNELS)
        self.brightness = brightness
        self._budget = max_ma * _FULL_DRIVE // _FULL_DRIVE_MA
        self._mirror = Mirror(table, self._bytes)
        # The same bytes as a picture with a row for each LED. The stride of 3 skips blue.
        self._levels = FrameBuffer(self._bytes, 2, _CHANNELS // 3, GS8, 3)
        self._palette = FrameBuffer(bytearray(256), 256, 1, GS8)

    def show(self, frame: bytearray) -> None:
        mirror = self._mirror
        mirror.update(frame)
        level = min(1 << (self.brightness - 1), self._budget // max(1, mirror.lit))
        if level != mirror.level:
            # A blit through a palette takes all 512 LEDs from the old level to the new in one call.
            self._palette.pixel(mirror.level, 0, level)
            self._levels.blit(self._levels, 0, 0, -1, self._palette)
            mirror.level = level
        bitstream(self._pin, 0, _TIMING_NS, self._bytes)

    def hold(self, held: bool) -> None:
        # Take the pin back from bitstream()'s RMT peripheral. Noise could light every LED in full.
        self._pin.init(self._pin.OUT, value=0, hold=held)  # type: ignore[call-arg]
