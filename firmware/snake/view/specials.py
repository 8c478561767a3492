"""The signs of Arcade's special food: its halo, and the time that it has left."""

from deck import HEIGHT, WIDTH
from snake.rules.specials import LASTS_MS
from snake.view import AMBER, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from snake.rules.specials import Kind, Specials


def draw_halo(canvas: "FrameBuffer", kind: "Kind", x: int, y: int) -> None:
    at = 0
    for dot in kind.shape:
        if dot == "#":  # there are four characters to a row, counting the space
            canvas.pixel(x - 1 + at % 4, y - 1 + at // 4, RED)
        at += 1


def draw_timer(canvas: "FrameBuffer", specials: "Specials", solid: bool) -> None:
    width = (specials.left_ms * WIDTH + LASTS_MS - 1) // LASTS_MS
    for x in range(0, width, 2):  # dotted, so that it is not taken for a wall
        canvas.fill_rect(x, HEIGHT - 1, 1 + solid, 1, AMBER if specials.in_effect else RED)
