"""Draws what screens are made of: words, numbers, dots and lights. Nothing here allocates."""

from framebuf import GS8, MONO_VLSB, FrameBuffer
from micropython import const

from snake.view import AMBER, GREEN, HEIGHT, RED, WIDTH
from snake.view.font import GLYPHS

GLYPH_HEIGHT = const(5)
# Where the two lines of a screen begin.
TOP_LINE = const(2)
BOTTOM_LINE = const(9)

SCROLL_MS = const(75)  # for each pixel
_HOLD_MS = const(1000)
_COLUMN_BITS = const(0b11111)
_DIGIT_STEP = const(4)
_UNKNOWN = GLYPHS["?"]
_DIGITS = [GLYPHS[digit] for digit in "0123456789"]

# A line is set as a byte a column, and blitted in one call: far quicker than pixel by pixel.
_MARGIN = const(8)  # on each side, for a glyph that is partly off the panel
_CLEAR = const(4)  # no colour, so blit() can leave it out
_columns = bytearray(WIDTH + 2 * _MARGIN)
_line = FrameBuffer(_columns, len(_columns), GLYPH_HEIGHT, MONO_VLSB)
_eraser = FrameBuffer(_columns, len(_columns), 1, GS8)  # clears whole bytes
_palette = FrameBuffer(bytearray((_CLEAR, 0)), 2, 1, GS8)


def text_width(text: str) -> int:
    width = -1
    for character in text:
        width += (GLYPHS.get(character, _UNKNOWN) & 7) + 1
    return width


def draw_text(canvas: FrameBuffer, text: str, x: int, y: int, color: int) -> None:
    for character in text:
        glyph = GLYPHS.get(character, _UNKNOWN)
        if x >= WIDTH:
            break
        if x > -_MARGIN:
            _set_glyph(glyph, x)
        x += (glyph & 7) + 1
    _blit_line(canvas, y, color)


def centre_text(canvas: FrameBuffer, text: str, y: int, color: int) -> None:
    draw_text(canvas, text, (WIDTH - text_width(text)) // 2, y, color)


def number_width(number: int) -> int:
    width = _DIGIT_STEP - 1
    while number > 9:
        number //= 10
        width += _DIGIT_STEP
    return width


def draw_number(canvas: FrameBuffer, number: int, x: int, y: int, color: int) -> None:
    left = x + number_width(number) + 1
    while left > x:
        left -= _DIGIT_STEP
        _set_glyph(_DIGITS[number % 10], left)
        number //= 10
    _blit_line(canvas, y, color)


def centre_number(canvas: FrameBuffer, number: int, y: int, color: int) -> None:
    draw_number(canvas, number, (WIDTH - number_width(number)) // 2, y, color)


def _set_glyph(glyph: int, x: int) -> None:
    """font.py says how a glyph is packed."""
    glyph >>= 3
    while glyph:
        _columns[_MARGIN + x] = glyph & _COLUMN_BITS
        glyph >>= GLYPH_HEIGHT
        x += 1


def _blit_line(canvas: FrameBuffer, y: int, color: int) -> None:
    _palette.pixel(1, 0, color)
    canvas.blit(_line, -_MARGIN, y, _CLEAR, _palette)
    _eraser.fill(0)


def draw_line(canvas: FrameBuffer, text: str, y: int, color: int, age_ms: int) -> None:
    """Centres a text that fits. One that does not is held, scrolled, held, and begins again."""
    # Measuring is slow. A long text is held at first, however wide it is.
    excess = 1 if 0 <= age_ms < _HOLD_MS and len(text) > WIDTH else text_width(text) - WIDTH
    if excess <= 0:
        draw_text(canvas, text, -excess // 2, y, color)
    else:
        scrolled = (age_ms % (2 * _HOLD_MS + excess * SCROLL_MS) - _HOLD_MS) // SCROLL_MS
        draw_text(canvas, text, -max(0, min(excess, scrolled)), y, color)


def draw_dots(canvas: FrameBuffer, chosen: int, count: int) -> None:
    """A menu's position, on the bottom row. The chosen dot is wider as well as brighter."""
    x = min((WIDTH - 2 * count) // 2, WIDTH - 2 - 2 * chosen)  # too many, and they scroll
    x = max(x, -2 * chosen)
    for index in range(count):
        width = 2 if index == chosen else 1
        canvas.fill_rect(x, HEIGHT - 1, width, 1, AMBER if index == chosen else RED)
        x += width + 1


def draw_lights(canvas: FrameBuffer, age_ms: int) -> None:
    """Lights that chase round a celebration."""
    for x in range(age_ms // 100 % 4, WIDTH, 4):
        canvas.pixel(x, 0, GREEN)
        canvas.pixel(WIDTH - 1 - x, HEIGHT - 1, GREEN)
