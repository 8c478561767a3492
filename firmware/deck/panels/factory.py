"""Turns the configuration into a bus, pins and a driver."""

from machine import SPI, Pin, freq

from deck.boards import OLEDS, TILES
from deck.panels import FRAME_BYTES, Panel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable

    from deck.boards import Config


def open_panel(config: "Config", chip: str) -> Panel:
    """Blanks the panel before the slow work on its table: it powers up showing anything."""
    panel = config["panel"]
    if not panel:
        from deck.panels.absent import AbsentPanel

        return AbsentPanel()

    if panel["type"] == "ws2812":
        from deck.panels import ws2812

        pin = Pin(panel["data"], Pin.OUT, value=0)
        ws2812.blank(pin)
        table = _table(config, ws2812.bit_of)
        return ws2812.Ws2812Panel(pin, table, panel["brightness"], panel["max_ma"])

    if panel["type"] in OLEDS:
        from machine import I2C

        from deck.panels.oled import OledPanel

        # In us. Newer builds apply it to a whole transfer, in ticks of 10 ms. The default is 50 ms.
        i2c = I2C(0, scl=Pin(panel["clock"]), sda=Pin(panel["data"]), freq=400_000, timeout=20_000)
        tiles = config["tiles"]
        return OledPanel(i2c, panel["type"] == "sh1106", tiles["rotation"] == 180, tiles["mirror"])

    is_scanned = panel["type"] == "scanned"
    is_max7219 = panel["type"] == "max7219"
    latch = Pin(panel["latch"], Pin.OUT, value=0 if is_scanned else 1)
    bus = Pin(panel["clock"]), Pin(panel["data"])
    spi = SPI(
        2 if chip == "ESP32" else 1,
        1_000_000 if is_max7219 else 4_000_000,  # it is marginal on 3.3 V signals
        firstbit=SPI.MSB if is_scanned or is_max7219 else SPI.LSB,
        sck=bus[0],
        mosi=bus[1],
        miso=None,  # left to its default, it would claim the speaker's pin
    )
    if is_scanned:
        from deck.panels import scanned

        columns_off = 0xFF if panel["column_on"] == "low" else 0
        rows_off = 0xFF if panel["row_on"] == "low" else 0
        scanned.send_row(spi, latch, scanned.dark_row(columns_off, rows_off))
        freq(240_000_000)
        table = _table(config, scanned.bit_of)
        return scanned.ScannedPanel(spi, latch, bus, table, columns_off, rows_off)

    if is_max7219:
        from deck.panels import max7219

        max7219.blank(spi, latch)
        table = _table(config, max7219.bit_of)
        return max7219.Max7219Panel(spi, latch, bus, table, panel["brightness"], panel["max_ma"])

    from deck.panels.serial import SerialPanel

    direct = SerialPanel(spi, latch, bus)
    direct.show(bytearray(FRAME_BYTES))
    if config["tiles"] == TILES["serial"] and not panel["swap_colors"]:
        return direct
    return SerialPanel(spi, latch, bus, _table(config, lambda led, color: 2 * led + color))


def _table(config: "Config", bit_of: "Callable[[int, int], int]") -> "array[int]":
    from deck.panels.layout import bit_table

    return bit_table(config["tiles"], config["panel"]["swap_colors"], bit_of)
