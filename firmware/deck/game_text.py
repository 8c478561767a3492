"""What deck.text() and deck.message() do. Snake needs neither, so they load on first use."""

from time import ticks_diff, ticks_ms

from micropython import const

from deck import HEIGHT, WIDTH
from deck.text import GLYPH_HEIGHT, draw_line, draw_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from framebuf import FrameBuffer

_GONE_MS = const(2000)  # a message that was not drawn for this long begins again
# By y: when the message began, when it was last drawn, and its length.
_messages: "dict[int, Any]" = {}


def write(canvas: "FrameBuffer", text: object, x: int, y: int, color: int) -> None:
    if not (isinstance(x, int) and isinstance(y, int)):
        raise TypeError("deck.text() needs whole numbers for x and y: use int() or //")
    _check_color(color)
    draw_text(canvas, str(text).upper(), x, y, color)


def show_message(canvas: "FrameBuffer", message: object, y: int, color: int) -> None:
    if not isinstance(y, int):
        raise TypeError("deck.message() needs a whole number for y: use int() or //")
    _check_color(color)
    text = str(message).upper()
    now = ticks_ms()
    line = max(-GLYPH_HEIGHT, min(y, HEIGHT))  # or one that moves on and on would fill the heap
    began, drawn, length = _messages.get(line, (now, now, 0))
    if len(text) != length or ticks_diff(now, drawn) > _GONE_MS:  # a count may tick on in it
        began = now
    _messages[line] = began, now, len(text)
    canvas.fill_rect(0, y - 1, WIDTH, GLYPH_HEIGHT + 2, 0)
    draw_line(canvas, text, y, color, ticks_diff(now, began))


def _check_color(color: int) -> None:
    if not isinstance(color, int):
        raise TypeError(f"a colour is 0 (off), 1 (red), 2 (green) or 3 (amber), not {color!r}")
