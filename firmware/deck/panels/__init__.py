"""Panel drivers, a file for each protocol. Only the one in use is imported."""

from machine import SPI, Pin
from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.boards import Config

FRAME_BYTES = const(128)


class Panel:
    """A frame is the canvas's buffer: a red and a green bit for each cell, lowest bits first."""

    blocks_ms = 0  # how long show() takes, where that is longer than a pass
    brightness = 0  # from 1 up on a panel that can be dimmed

    def show(self, frame: bytearray) -> None:
        raise NotImplementedError

    def stall(self) -> None:
        """Makes the panel safe to be left alone by the CPU, until the next show()."""

    def close(self) -> None:
        """Goes dark and stops."""
        self.show(bytearray(FRAME_BYTES))


def open_panel(config: "Config", chip: str) -> Panel:
    """Returns the panel dark."""
    panel = config["panel"]
    if panel["type"] == "ws2812":
        from deck.panels.ws2812 import Ws2812Panel

        return Ws2812Panel(Pin(panel["data"], Pin.OUT, value=0), config)

    scanned = panel["type"] == "scanned"
    latch = Pin(panel["latch"], Pin.OUT, value=0 if scanned else 1)
    spi = SPI(
        2 if chip == "ESP32" else 1,
        4_000_000,
        firstbit=SPI.MSB if scanned else SPI.LSB,
        sck=Pin(panel["clock"]),
        mosi=Pin(panel["data"]),
        miso=None,  # left to its default, it would claim the speaker's pin
    )
    if scanned:
        from deck.panels.scanned import ScannedPanel

        return ScannedPanel(spi, latch, config)
    from deck.panels.serial import SerialPanel

    return SerialPanel(spi, latch, config)
