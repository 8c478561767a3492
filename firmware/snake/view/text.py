"""Draws what screens are made of: lines of text, and dots."""

from micropython import const

from deck import WIDTH
from deck.text import draw_number, draw_text, number_width, text_width
from snake.view import AMBER, GREEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

# Where the two lines of a screen begin.
TOP_LINE = const(2)
BOTTOM_LINE = const(9)

_LAST_ROW = const(15)


def centre_text(canvas: "FrameBuffer", text: str | bytes, y: int, color: int) -> None:
    draw_text(canvas, text, (WIDTH - text_width(text)) // 2, y, color)


def centre_number(canvas: "FrameBuffer", number: int, y: int, color: int) -> None:
    draw_number(canvas, number, (WIDTH - number_width(number)) // 2, y, color)


def draw_dots(canvas: "FrameBuffer", chosen: int, count: int, color: int = GREEN) -> None:
    """A menu's position, on the bottom row. The chosen dot is wider as well as brighter."""
    x = min((WIDTH - 2 * count) // 2, WIDTH - 2 - 2 * chosen)  # too many, and they scroll
    x = max(x, -2 * chosen)
    for index in range(count):
        if index == chosen:
            canvas.hline(x, _LAST_ROW, 2, AMBER)
            x += 3
        else:
            canvas.pixel(x, _LAST_ROW, color)
            x += 2
