"""The serial panel: latch low, a red and a green bit for each LED, latch high."""

from deck.boards import TILES
from deck.panels import FRAME_BYTES, Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin

    from deck.boards import Config


class SerialPanel(Panel):
    """On a bus that sends the lowest bit first, the canvas is already the usual bit stream."""

    def __init__(self, spi: "SPI", latch: "Pin", config: "Config") -> None:
        self._spi = spi
        self._latch = latch
        self._mirror = None
        self.show(bytearray(FRAME_BYTES))
        if config["tiles"] != TILES["serial"] or config["panel"]["swap_colors"]:
            from deck.panels.layout import bit_table
            from deck.panels.mirror import Mirror

            table = bit_table(config, lambda led, color: 2 * led + color)
            self._mirror = Mirror(table, bytearray(FRAME_BYTES))

    def show(self, frame: bytearray) -> None:
        if self._mirror:
            self._mirror.update(frame)
            frame = self._mirror.buffer
        self._latch.value(0)
        self._spi.write(frame)
        self._latch.value(1)

    def close(self) -> None:
        super().close()
        self._spi.deinit()
