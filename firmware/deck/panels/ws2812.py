"""A panel of 512 WS2812 LEDs, kept within a current budget."""

from framebuf import GS2_HMSB, GS8, FrameBuffer
from machine import bitstream
from micropython import const

from deck.panels import Panel
from deck.panels.layout import Mirror, bit_table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

    from deck.boards import Config

_CHANNELS = const(512 * 3)  # green, red and blue of each LED
_TIMING_NS = (400, 850, 800, 450)  # high and low for a 0, then for a 1: 800 kHz
_FULL_DRIVE = const(255)
_FULL_DRIVE_MA = const(20)


class Ws2812Panel(Panel):
    blocks_ms = 16

    def __init__(self, pin: "Pin", config: "Config") -> None:
        self._pin = pin
        self._bytes = bytearray(_CHANNELS)
        bitstream(pin, 0, _TIMING_NS, self._bytes)
        self.brightness = config["panel"]["brightness"]
        self._budget = config["panel"]["max_ma"] * _FULL_DRIVE // _FULL_DRIVE_MA

        # The mask has a pixel for each channel. Blitting it through a palette of off and one level
        # sets the drive of all 512 LEDs in a single call.
        table = bit_table(config, lambda led, color: 2 * (3 * led + 1 - color))
        self._mirror = Mirror(table, bytearray(_CHANNELS // 4))
        self._mask = FrameBuffer(self._mirror.buffer, _CHANNELS, 1, GS2_HMSB)
        self._levels = FrameBuffer(self._bytes, _CHANNELS, 1, GS8)
        self._palette = FrameBuffer(bytearray(4), 4, 1, GS8)

    def show(self, frame: bytearray) -> None:
        self._mirror.update(frame)
        affordable = self._budget // max(1, self._mirror.lit)
        self._palette.pixel(1, 0, min(1 << self.brightness - 1, affordable))
        self._levels.blit(self._mask, 0, 0, -1, self._palette)
        bitstream(self._pin, 0, _TIMING_NS, self._bytes)
