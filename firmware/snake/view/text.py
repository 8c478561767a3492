"""Draws words and numbers. Nothing here allocates."""

from micropython import const

from snake.view import WIDTH
from snake.view.font import GLYPHS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

# Where the two lines of a screen begin.
TOP_LINE = const(2)
BOTTOM_LINE = const(9)

_DIGIT_STEP = const(4)
_DIGITS = [GLYPHS[digit] for digit in "0123456789"]


def text_width(text: str) -> int:
    width = -1
    for character in text:
        width += len(GLYPHS[character]) + 1
    return width


def draw_text(canvas: "FrameBuffer", text: str, x: int, y: int, color: int) -> None:
    for character in text:
        x = _draw_glyph(canvas, GLYPHS[character], x, y, color) + 1


def centre_text(canvas: "FrameBuffer", text: str, y: int, color: int) -> None:
    draw_text(canvas, text, (WIDTH - text_width(text)) // 2, y, color)


def number_width(number: int) -> int:
    width = _DIGIT_STEP - 1
    while number > 9:
        number //= 10
        width += _DIGIT_STEP
    return width


def draw_number(canvas: "FrameBuffer", number: int, x: int, y: int, color: int) -> None:
    left = x + number_width(number) + 1
    while left > x:
        left -= _DIGIT_STEP
        _draw_glyph(canvas, _DIGITS[number % 10], left, y, color)
        number //= 10


def centre_number(canvas: "FrameBuffer", number: int, y: int, color: int) -> None:
    draw_number(canvas, number, (WIDTH - number_width(number)) // 2, y, color)


def _draw_glyph(canvas: "FrameBuffer", columns: bytes, x: int, top: int, color: int) -> int:
    for column in columns:
        y = top
        while column:
            if column & 1:
                canvas.pixel(x, y, color)
            column >>= 1
            y += 1
        x += 1
    return x
