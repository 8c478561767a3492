"""Draws rows of text as pixels."""

import struct

from framebuf import GS8, FrameBuffer
from micropython import const

from deck import WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_CLEAR = const(4)  # no colour, so blit() can leave it out

# A row's ASCII codes are blitted as they are, and this palette gives each code its colour.
_palette = FrameBuffer(bytearray(128), 128, 1, GS8)
_palette.fill(_CLEAR)
for _color, _letter in enumerate(b"rga", 1):
    _palette.pixel(_letter, 0, _color)


class _Line:
    """A picture of one row, with a byte for each pixel."""

    def __init__(self, width: int) -> None:
        self.codes = bytearray(width)
        self.layout = f"{width}s"
        self.picture = FrameBuffer(self.codes, width, 1, GS8)


_line = _Line(WIDTH)


def draw_sprite(canvas: FrameBuffer, rows: "Sequence[str]", x: int, y: int) -> None:
    """It allocates only for a row that is wider than the canvas and than any before it."""
    global _line
    if isinstance(rows, str):
        raise TypeError('deck.sprite() takes a list of rows, such as [".g.", "ggg"]')
    if not (isinstance(x, int) and isinstance(y, int)):
        raise TypeError("deck.sprite() needs whole numbers for x and y: use int() or //")
    for row in rows:
        if not isinstance(row, str) or row.strip("rga."):
            raise ValueError(f"a sprite's row is text of r, g, a and . only, not {row!r}")
        if len(row) > len(_line.codes):
            _line = _Line(len(row))
        struct.pack_into(_line.layout, _line.codes, 0, row)  # this fills the rest with zeros
        canvas.blit(_line.picture, x, y, _CLEAR, _palette)
        y += 1
