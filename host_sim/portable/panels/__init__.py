"""Models of the panels. Each turns the signals on its wires back into light.

They share no code with the drivers. A driver computes which LED lies at a place; a model walks
the chain and lays the LEDs down.
"""

import os

from host_sim.portable.frames import GREEN, HEIGHT, RED, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from host_sim.portable.hardware.clock import Clock
    from host_sim.portable.hardware.wiring import Wiring

BITS_REVERSED = bytes(
    [sum([(byte >> bit & 1) << 7 - bit for bit in range(8)]) for byte in range(256)]
)


class PanelModel:
    """Like the real part, it takes whatever reaches its pins, in any protocol."""

    def __init__(self, wiring: "Wiring", clock: "Clock") -> None:
        panel = wiring["panel"]
        self.data_pin = panel["data"]
        self.clock_pin = panel["clock"]
        self.latch_pin = panel.get("latch")
        self.reset_pin: int | None = None
        self.frames_received = 0
        self._wiring = wiring
        self._clock = clock
        self._cells = _lay_out(wiring["tiles"])  # the place of each LED along the chain
        self._red, self._green = (GREEN, RED) if panel["swap_colors"] else (RED, GREEN)
        self.power_up()

    def power_up(self) -> None:
        """Sets up the state that the part starts in."""

    def shift(self, byte: int) -> None:
        """Takes eight clocked bits; the byte's highest bit came first."""

    def set_latch(self, level: int) -> None:
        """Takes the latch pin's new level."""

    def set_reset(self, level: int) -> None:
        """Takes the reset pin's new level."""

    def pulses(self, data: bytes) -> None:
        """Takes bytes coded in pulse widths on the data pin alone."""

    def transfer(self, address: int, data: bytes) -> bool:
        """Takes an I2C write, and returns whether it was acknowledged. If not, no data follows."""
        self.shift(address << 1)
        return False

    def frame(self) -> bytes:
        raise NotImplementedError


def find_models() -> "dict[str, type[PanelModel]]":
    """By panel type. Each file of this folder is one: serial.py holds SerialModel."""
    models = {}
    for file in os.listdir(__file__[: __file__.rindex("__init__")]):
        name = file.partition(".")[0]
        if file.endswith("py") and name[:1].isalpha():
            class_name = name[0].upper() + name[1:] + "Model"
            module = __import__(f"{__name__}.{name}", None, None, [class_name])
            models[name] = getattr(module, class_name)
    models["ssd1306"] = models["ssd1309"] = models["sh1106"] = models.pop("oled")
    return models


class ShiftRegister:
    """A chain that keeps the latest bytes."""

    def __init__(self, contents: bytes) -> None:
        self._ring = bytearray(contents)
        self._oldest = 0

    def shift(self, byte: int) -> None:
        self._ring[self._oldest] = byte
        self._oldest = (self._oldest + 1) % len(self._ring)

    def copy_to(self, outputs: bytearray) -> None:
        """The byte that went in first comes first."""
        ring = self._ring
        start = self._oldest - len(ring)
        for at in range(len(ring)):
            outputs[at] = ring[start + at]


def _lay_out(tiles: "Wiring") -> list[int]:
    width, height = tiles["width"], tiles["height"]
    lefts, tops = list(range(0, WIDTH, width)), list(range(0, HEIGHT, height))
    if tiles["start"].endswith("right"):
        lefts.reverse()
    if tiles["start"].startswith("bottom"):
        tops.reverse()
    if tiles["order"] == "rows":
        lines = [[top * WIDTH + left for left in lefts] for top in tops]
    else:
        lines = [[top * WIDTH + left for top in tops] for left in lefts]

    # One tile's cells. Undoing its rotation and mirroring puts them in the order of its wiring.
    picture = [[y * WIDTH + x for x in range(width)] for y in range(height)]
    for _ in range(tiles["rotation"] // 90):
        picture = [list(column) for column in zip(*picture)][::-1]
    if tiles["mirror"]:
        picture = [row[::-1] for row in picture]
    within = _walk(picture, tiles["serpentine"])
    if not tiles.get("upside_down"):
        return [corner + cell for corner in _walk(lines, tiles["zigzag"]) for cell in within]
    far_corner = (height - 1) * WIDTH + width - 1
    upside_down = [corner for line in lines[1::2] for corner in line]
    return [
        corner + (far_corner - cell if corner in upside_down else cell)
        for corner in _walk(lines, True)
        for cell in within
    ]


def _walk(lines: list[list[int]], back_and_forth: bool) -> list[int]:
    path: list[int] = []
    for number, line in enumerate(lines):
        path += line[::-1] if back_and_forth and number % 2 else line
    return path
