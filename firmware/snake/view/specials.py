"""The signs of Arcade's special food: its halo, and the time that it has left."""

from micropython import const

from deck import HEIGHT, WIDTH
from snake.rules.specials import LASTS_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from snake.rules.game import Game
    from snake.rules.specials import Kind, Specials
    from snake.view.layers import Layers

_DASH_STEP = const(4)
_DASHES = WIDTH // _DASH_STEP


def draw_halo(canvas: "FrameBuffer", kind: "Kind", x: int, y: int, color: int) -> None:
    at = 0
    for dot in kind.shape:
        if dot == "#":  # there are four characters to a row, counting the space
            canvas.pixel(x - 1 + at % 4, y - 1 + at // 4, color)
        at += 1


def draw_timer(layers: "Layers", game: "Game", specials: "Specials", color: int) -> None:
    """A dash for each second. Dots would look like food, and a line like a wall."""
    left_out = _dashes_beside(layers, specials.cell) | _dashes_beside(layers, game.snakes[0].head)
    left_out |= _dashes_beside(layers, game.foods[0])
    length = 3 if specials.in_effect else 2
    dash = (specials.left_ms * _DASHES + LASTS_MS - 1) // LASTS_MS
    while dash > 0:
        dash -= 1
        if not left_out >> dash & 1:
            layers.canvas.hline(dash * _DASH_STEP, HEIGHT - 1, length, color)


def _dashes_beside(layers: "Layers", cell: int) -> int:
    """A bit for each dash that would touch this cell or a halo round it."""
    if cell < 0 or layers.y_of(cell) < HEIGHT - 3:
        return 0
    x = layers.x_of(cell)
    return 1 << max(0, x - 1) // _DASH_STEP | 1 << (x + 2) // _DASH_STEP
