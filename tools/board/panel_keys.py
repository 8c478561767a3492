"""Which keys of deck.json's "panel" mean something to which type of panel."""

OLEDS = ("ssd1306", "sh1106")  # the commoner first, which is how setup tries them
WIRES = ("data", "clock", "latch")
_ONLY_FOR = {
    "clock": ("serial", "scanned", "max7219", *OLEDS),
    "latch": ("serial", "scanned", "max7219"),
    "row_on": ("scanned",),
    "column_on": ("scanned",),
    "brightness": ("ws2812", "max7219"),
    "max_ma": ("ws2812", "max7219"),
}


def uses_key(kind: str, key: str) -> bool:
    return key not in _ONLY_FOR or kind in _ONLY_FOR[key]
