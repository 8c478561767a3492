"""Draws words and numbers on the canvas. A text is `str` or `bytes`."""

import struct
from array import array

from framebuf import GS8, MONO_VLSB, FrameBuffer
from micropython import const

from deck import WIDTH
from deck.font import GLYPHS
from on_demand import unload

# By ASCII code, and smaller than the dict. The pixel art has been read, and can go too.
_glyphs = array("I", (GLYPHS.get(code, GLYPHS[ord("?")]) for code in range(128)))
del GLYPHS
unload("deck.font")

GLYPH_HEIGHT = const(5)
SCROLL_MS = const(75)  # for each pixel
_HOLD_MS = const(1000)
_COLUMN_BITS = const(0b11111)
_DIGIT_STEP = const(4)
_ZERO = const(48)  # in ASCII
_UNKNOWN = const(63)  # "?"
_FIRST_OF_MANY = const(0xC0)  # in UTF-8, a character outside ASCII begins with such a byte
_LONGEST_COPY = const(32)  # in characters, of up to four bytes
_copy = bytearray(4 * _LONGEST_COPY)
_last_texts, _last_widths = [""] * 16, [-1] * 16  # by y

# A line is set as a byte a column, and blitted in one call: far quicker than pixel by pixel.
_MARGIN = const(8)  # on each side, for a glyph that is partly off the panel
_CLEAR = const(4)  # no colour, so blit() can leave it out
_columns = bytearray(WIDTH + 2 * _MARGIN)
_line = FrameBuffer(_columns, len(_columns), GLYPH_HEIGHT, MONO_VLSB)
_eraser = FrameBuffer(_columns, len(_columns), 1, GS8)  # clears whole bytes
_palette = FrameBuffer(bytearray((_CLEAR, 0)), 2, 1, GS8)


def text_width(text: str | bytes) -> int:
    width = -1
    for code in _codes(text):
        if not code:
            break
        if code < 128:
            width += (_glyphs[code] & 7) + 1
        elif code >= _FIRST_OF_MANY:
            width += (_glyphs[_UNKNOWN] & 7) + 1
    return width


def draw_text(canvas: FrameBuffer, text: str | bytes, x: int, y: int, color: int) -> None:
    for code in _codes(text):
        if not code or x >= WIDTH:
            break
        if code < 128 or code >= _FIRST_OF_MANY:
            glyph = _glyphs[code if code < 128 else _UNKNOWN]
            x += (glyph & 7) + 1
            if x > 0:
                _set_glyph(glyph, x)
    _blit_line(canvas, y, color)


def draw_line(canvas: FrameBuffer, text: str, y: int, color: int, age_ms: int) -> None:
    """Centres a text that fits. One that does not is held, scrolled, held, and begins again."""
    line = y & 15
    if text != _last_texts[line]:  # measuring is slow, and a line seldom changes
        _last_texts[line], _last_widths[line] = text, text_width(text)
    excess = _last_widths[line] - WIDTH
    if excess <= 0:
        draw_text(canvas, text, -excess // 2, y, color)
    else:
        scrolled = (age_ms % (2 * _HOLD_MS + excess * SCROLL_MS) - _HOLD_MS) // SCROLL_MS
        draw_text(canvas, text, -max(0, min(excess, scrolled)), y, color)


def number_width(number: int) -> int:
    width = _DIGIT_STEP - 1
    while number > 9:
        number //= 10
        width += _DIGIT_STEP
    return width


def draw_number(canvas: FrameBuffer, number: int, x: int, y: int, color: int) -> None:
    end = x + number_width(number) + 1
    while end > x:
        _set_glyph(_glyphs[_ZERO + number % 10], end)
        end -= _DIGIT_STEP
        number //= 10
    _blit_line(canvas, y, color)


def _codes(text: str | bytes) -> bytes | bytearray:
    """Its UTF-8, perhaps followed by zeros. Only a very long text allocates.

    A loop over a `str` would search all interned names for each character.
    """
    if not isinstance(text, str):
        return text
    if len(text) > _LONGEST_COPY:
        return text.encode()
    struct.pack_into("128s", _copy, 0, text)  # MicroPython takes a str for its bytes
    return _copy


def _set_glyph(glyph: int, end: int) -> None:
    """`end` is where the next one begins, after a gap. font.py says how a glyph is packed."""
    columns, at = _columns, end + (_MARGIN - 2)
    glyph >>= 3
    while glyph:
        columns[at] = glyph & _COLUMN_BITS
        glyph >>= GLYPH_HEIGHT
        at -= 1


def _blit_line(canvas: FrameBuffer, y: int, color: int) -> None:
    _palette.pixel(1, 0, color)
    canvas.blit(_line, -_MARGIN, y, _CLEAR, _palette)
    _eraser.fill(0)
