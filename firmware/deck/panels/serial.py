"""The serial panel: latch low, a red and a green bit for each LED, latch high."""

from deck.panels import FRAME_BYTES, Panel, hold_bus

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from machine import SPI, Pin


class SerialPanel(Panel):
    """On a bus that sends the lowest bit first, the usual layout needs no table."""

    def __init__(
        self, spi: "SPI", latch: "Pin", bus: "tuple[Pin, ...]", table: "array[int] | None" = None
    ) -> None:
        self._spi = spi
        self._latch = latch
        self._bus = bus
        self._mirror = None
        if table:
            from deck.panels.mirror import Mirror

            self._mirror = Mirror(table, bytearray(FRAME_BYTES))

    def show(self, frame: bytearray) -> None:
        if self._mirror:
            self._mirror.update(frame)
            frame = self._mirror.buffer
        self._latch.value(0)
        self._spi.write(frame)
        self._latch.value(1)

    def hold(self, held: bool) -> None:
        hold_bus(self._spi, self._latch, self._bus, held)

    def close(self) -> None:
        super().close()
        self._spi.deinit()
