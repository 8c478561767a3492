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
_NEAR_THE_DASHES = HEIGHT - 3  # the first row from which a halo would touch them


def draw_halo(canvas: "FrameBuffer", kind: "Kind", x: int, y: int, color: int) -> None:
    at = kind.shape.find("#")
    while at >= 0:  # there are four characters to a row, counting the space
        canvas.pixel(x - 1 + at % 4, y - 1 + at // 4, color)
        at = kind.shape.find("#", at + 1)


class SpecialSigns:
    def __init__(self, layers: "Layers", game: "Game", halo_color: int) -> None:
        self._layers = layers
        self._game = game
        self._halo_color = halo_color

    def draw_halo(self, specials: "Specials") -> None:
        layers, cell = self._layers, specials.cell
        if cell >= 0:  # not NOWHERE
            x, y = layers.x_of(cell), layers.y_of(cell)
            draw_halo(layers.canvas, specials.kind, x, y, self._halo_color)

    def draw_timer(self, specials: "Specials", color: int) -> None:
        """A dash for each second. Dots would look like food, and a line like a wall."""
        game, canvas = self._game, self._layers.canvas
        left_out = self._dashes_beside(specials.cell) | self._dashes_beside(game.snakes[0].head)
        left_out |= self._dashes_beside(game.foods[0])
        length = 3 if specials.in_effect else 2
        for dash in range((specials.left_ms * _DASHES + LASTS_MS - 1) // LASTS_MS):
            if not left_out & (1 << dash):
                canvas.hline(dash * _DASH_STEP, HEIGHT - 1, length, color)

    def _dashes_beside(self, cell: int) -> int:
        """A bit for each dash that would touch this cell or a halo round it."""
        if cell < 0 or self._layers.y_of(cell) < _NEAR_THE_DASHES:
            return 0
        x = self._layers.x_of(cell)
        first, last = max(0, x - 1) // _DASH_STEP, (x + 2) // _DASH_STEP
        return (1 << first) | (1 << last)
