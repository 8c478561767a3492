"""Opens the panel that the configuration names, by its row of boards.PANELS."""

from time import sleep_ms

from machine import SPI, Pin

from deck.boards import PANELS
from deck.panels import Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from machine import I2C

    from deck.boards import Config


def open_panel(config: "Config", chip: str) -> Panel:
    if not config["panel"]:
        return AbsentPanel()
    row = PANELS[config["panel"]["type"]]
    panel: Panel = row["open"](Wires(config, chip))
    if row["one_color"]:
        panel.one_color = True
    return panel


class AbsentPanel(Panel):
    """Used when the panel's settings in deck.json cannot be trusted. It touches no pin."""

    present = False

    def show(self, frame: bytearray) -> None:
        pass


class Wires:
    """Makes a driver's arguments from the configuration: pins, a bus, the layout table."""

    def __init__(self, config: "Config", chip: str) -> None:
        self.panel: Config = config["panel"]
        self.tiles: Config = config["tiles"]
        self._bus = 2 if chip == "ESP32" else 1

    def output(self, name: str, level: int) -> Pin:
        return Pin(self.panel[name], Pin.OUT, value=level)

    def spi(
        self, hertz: int, lsb_first: bool = False, latch: int = 1
    ) -> "tuple[SPI, Pin, tuple[Pin, ...]]":
        """The bus, the latch pin at its idle level `latch`, and the bus's own two pins."""
        latch_pin = self.output("latch", latch)
        clock, data = Pin(self.panel["clock"]), Pin(self.panel["data"])
        first = SPI.LSB if lsb_first else SPI.MSB
        # The default MISO would claim the speaker's pin.
        spi = SPI(self._bus, hertz, firstbit=first, sck=clock, mosi=data, miso=None)
        return spi, latch_pin, (clock, data)

    def reset(self) -> Pin | None:
        """Resets the panel, if it has a pin for that. The pin must then stay high."""
        if self.panel.get("reset") is None:
            return None
        pin = self.output("reset", 0)
        sleep_ms(10)
        pin.value(1)
        sleep_ms(10)
        return pin

    def i2c(self) -> "I2C":
        from machine import I2C

        clock, data = Pin(self.panel["clock"]), Pin(self.panel["data"])
        # The timeout is in us. Newer builds apply it to a whole transfer, in steps of 10 ms.
        return I2C(0, scl=clock, sda=data, freq=400_000, timeout=20_000)

    def table(self, bit_of: "Callable[[int, int], int]") -> "array[int]":
        from deck.panels.layout import bit_table

        return bit_table(self.tiles, self.panel["swap_colors"], bit_of)
