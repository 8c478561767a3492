"""The serial panel: latch low, a red and a green bit for each LED, latch high."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import SPI, Pin


class SerialPanel:
    """On a bus that sends the lowest bit first, the canvas is already the panel's bit stream."""

    def __init__(self, spi: "SPI", latch: "Pin") -> None:
        self._spi = spi
        self._latch = latch

    def show(self, frame: bytearray) -> None:
        self._latch.value(0)
        self._spi.write(frame)
        self._latch.value(1)

    def close(self) -> None:
        self._spi.deinit()
