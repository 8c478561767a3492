"""Draws what screens are made of: lines of text, dots and lights."""

from micropython import const

from deck import HEIGHT, WIDTH
from deck.text import draw_number, draw_text, number_width, text_width
from snake.view import AMBER, GREEN, RED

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


def table_row(place: int, score: int, initials: str) -> tuple[str, str]:
    """The two lines for an entry in a table of scores, whose places count from 0."""
    return f"{place + 1}. {initials or '?'}", str(score)


def draw_dots(canvas: "FrameBuffer", chosen: int, count: int, color: int = RED) -> None:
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


def draw_lights(canvas: "FrameBuffer", age_ms: int, bottom: bool = True) -> None:
    """Lights that chase round a celebration."""
    for x in range(age_ms // 100 % 4, WIDTH, 4):
        canvas.pixel(x, 0, GREEN)
        if bottom:
            canvas.pixel(WIDTH - 1 - x, HEIGHT - 1, GREEN)
