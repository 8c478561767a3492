"""The text on a field: a number in a top corner, and a word at the bottom."""

from micropython import const

from deck import HEIGHT, WIDTH
from deck.text import GLYPH_HEIGHT, draw_number, draw_text, number_width, text_width
from snake.view import AMBER, OFF
from snake.view.text import BOTTOM_LINE, centre_text, draw_dots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.view.layers import Layers

NO_NUMBER = const(-1)


class Caption:
    def __init__(self, layers: "Layers", accent: int) -> None:
        self._layers = layers
        self._accent = accent  # of a menu's dots
        self.color = AMBER  # of what is in the corners
        self.on_left = True
        self.clear()

    def clear(self) -> None:
        self.number = NO_NUMBER
        self.word = ""
        self.dot = self.dots = 0  # with dots, the word is a menu's choice
        self.in_motion = False
        self.new_best = False  # the snake sparkles
        self.corners: tuple[str, ...] = ()  # two texts for the top, in place of the number

    def shows(self) -> bool:
        return self.number >= 0 or self.new_best or bool(self.word)

    def avoid(self, head: int) -> None:
        """Puts the number in the corner that is away from this cell."""
        self.on_left = self._layers.x_of(head) >= WIDTH // 2

    def draw_word(self) -> None:
        canvas = self._layers.canvas
        width = text_width(self.word)
        y = BOTTOM_LINE if self.dots else BOTTOM_LINE + 1
        canvas.fill_rect((WIDTH - width) // 2 - 1, y - 1, width + 2, HEIGHT, OFF)
        centre_text(canvas, self.word, y, AMBER)
        draw_dots(canvas, self.dot, self.dots, self._accent)

    def draw_corners(self) -> None:
        canvas = self._layers.canvas
        left, right = self.corners
        canvas.fill_rect(0, 0, WIDTH, GLYPH_HEIGHT + 1, OFF)
        draw_text(canvas, left, 0, 0, self.color)
        draw_text(canvas, right, WIDTH - text_width(right), 0, self.color)

    def draw_number(self, head: int) -> None:
        layers = self._layers
        canvas = layers.canvas
        if layers.y_of(head) < HEIGHT // 2:
            self.avoid(head)
        width = number_width(self.number)
        x = 0 if self.on_left else WIDTH - width
        canvas.fill_rect(x - 1, 0, width + 2, GLYPH_HEIGHT + 1, OFF)
        draw_number(canvas, self.number, x, 0, self.color)
