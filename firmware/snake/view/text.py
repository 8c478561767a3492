"""Draws what screens are made of: lines of text, dots and lights."""

from micropython import const

from deck.text import GLYPH_HEIGHT as GLYPH_HEIGHT
from deck.text import draw_number as draw_number
from deck.text import draw_text as draw_text
from deck.text import number_width as number_width
from deck.text import text_width as text_width
from snake.view import AMBER, GREEN, HEIGHT, RED, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

# Where the two lines of a screen begin.
TOP_LINE = const(2)
BOTTOM_LINE = const(9)

SCROLL_MS = const(75)  # for each pixel
_HOLD_MS = const(1000)
_LAST_ROW = const(15)
_last_texts, _last_widths = [""] * HEIGHT, [0] * HEIGHT  # by y


def centre_text(canvas: "FrameBuffer", text: str | bytes, y: int, color: int) -> None:
    draw_text(canvas, text, (WIDTH - text_width(text)) // 2, y, color)


def centre_number(canvas: "FrameBuffer", number: int, y: int, color: int) -> None:
    draw_number(canvas, number, (WIDTH - number_width(number)) // 2, y, color)


def draw_line(canvas: "FrameBuffer", text: str, y: int, color: int, age_ms: int) -> None:
    """Centres a text that fits. One that does not is held, scrolled, held, and begins again."""
    if text != _last_texts[y]:  # measuring is slow, and a line seldom changes
        _last_texts[y], _last_widths[y] = text, text_width(text)
    excess = _last_widths[y] - WIDTH
    if excess <= 0:
        draw_text(canvas, text, -excess // 2, y, color)
    else:
        scrolled = (age_ms % (2 * _HOLD_MS + excess * SCROLL_MS) - _HOLD_MS) // SCROLL_MS
        draw_text(canvas, text, -max(0, min(excess, scrolled)), y, color)


def draw_dots(canvas: "FrameBuffer", chosen: int, count: int) -> None:
    """A menu's position, on the bottom row. The chosen dot is wider as well as brighter."""
    x = min((WIDTH - 2 * count) // 2, WIDTH - 2 - 2 * chosen)  # too many, and they scroll
    x = max(x, -2 * chosen)
    for index in range(count):
        if index == chosen:
            canvas.hline(x, _LAST_ROW, 2, AMBER)
            x += 3
        else:
            canvas.pixel(x, _LAST_ROW, RED)
            x += 2


def draw_lights(canvas: "FrameBuffer", age_ms: int) -> None:
    """Lights that chase round a celebration."""
    for x in range(age_ms // 100 % 4, WIDTH, 4):
        canvas.pixel(x, 0, GREEN)
        canvas.pixel(WIDTH - 1 - x, HEIGHT - 1, GREEN)
