"""Opens the panel that the configuration names.

This module is unloaded after boot, so the code that opens a panel is here and not in its driver.
"""

from time import sleep_ms

from machine import SPI, Pin

from deck.boards import PANELS, TILES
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
    kind = config["panel"]["type"]
    panel = _OPENERS[kind](Wires(config, chip))
    if PANELS[kind]["one_color"]:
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


# Each of these darkens its panel before the slow wires.table(): LEDs power up showing anything.


def _open_serial(wires: Wires) -> Panel:
    from deck.panels.serial import SerialPanel

    spi, latch, bus = wires.spi(4_000_000, lsb_first=True)
    direct = SerialPanel(spi, latch, bus)
    direct.darken()
    if wires.tiles == TILES["serial"] and not wires.panel["swap_colors"]:
        return direct
    return SerialPanel(spi, latch, bus, wires.table(lambda led, color: 2 * led + color))


def _open_scanned(wires: Wires) -> Panel:
    from machine import freq

    from deck.panels import scanned

    spi, latch, bus = wires.spi(4_000_000, latch=0)
    columns_off = 0xFF if wires.panel["column_on"] == "low" else 0
    rows_off = 0xFF if wires.panel["row_on"] == "low" else 0
    scanned.send_row(spi, latch, scanned.dark_row(columns_off, rows_off))
    freq(240_000_000)
    return scanned.ScannedPanel(spi, latch, bus, wires.table(scanned.bit_of), columns_off, rows_off)


def _open_ws2812(wires: Wires) -> Panel:
    from deck.panels import ws2812

    pin = wires.output("data", 0)
    ws2812.blank(pin)
    table = wires.table(ws2812.bit_of)
    return ws2812.Ws2812Panel(pin, table, wires.panel["brightness"], wires.panel["max_ma"])


def _open_max7219(wires: Wires) -> Panel:
    from deck.panels import max7219

    spi, latch, bus = wires.spi(1_000_000)  # slow, because 3.3 V signals are marginal for it
    max7219.blank(spi, latch)
    table, panel = wires.table(max7219.bit_of), wires.panel
    return max7219.Max7219Panel(spi, latch, bus, table, panel["brightness"], panel["max_ma"])


def _open_oled(wires: Wires) -> Panel:
    from deck.panels.oled import OledPanel

    sh1106, tiles = wires.panel["type"] == "sh1106", wires.tiles
    reset = wires.reset()
    return OledPanel(wires.i2c(), sh1106, tiles["rotation"] == 180, tiles["mirror"], reset)


_OPENERS = {
    "serial": _open_serial,
    "scanned": _open_scanned,
    "ws2812": _open_ws2812,
    "max7219": _open_max7219,
    "ssd1306": _open_oled,
    "ssd1309": _open_oled,
    "sh1106": _open_oled,
}
