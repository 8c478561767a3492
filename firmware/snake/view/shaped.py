"""Draws a game on an OLED, where a pixel of the canvas is 4x4 dots and each thing has a shape.

On the canvas all that is on the field is green. The panel asks _shape_at() what a pixel stands for.
"""

from micropython import const

from deck import HEIGHT, WIDTH
from snake.rules.field import NOWHERE
from snake.view import AMBER, GREEN, RED
from snake.view.game_view import GameView
from snake.view.layers import SOLID

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.rules.game import Game
    from snake.rules.snake import Snake

# Rows of dots. A pair is for players 1 and 2, and a head looks right.
_HEADS = ("###. #.## #### ###.", "###. #..# #..# ###.")
_BODIES = ("###. ###. ###. ....", "###. #.#. ###. ....")
_FOOD = ".#.. ###. .#.. ...."
_SPECIAL = "#..# .##. .##. #..#"
_WALL = "#.#. .#.# #.#. .#.#"

# As the panel takes them: a hex digit for each column, the left one last, with the top in bit 0.
_LETTER = const(0xFFFF)
_SPARK = const(0x0020)
_TIMER = const(0xAAAA)

_SKIN = dict.fromkeys(("head", "head 2", "body", "body 2", "food"), b"\2")
_SKIN["wall"] = b"\2\2"  # or a head of the same colour would blink
_SKIN["head sprite"] = _SKIN["body sprite"] = _SKIN["food sprite"] = SOLID


def _shapes(art: str, scale: int, heading: int = 1) -> list[int]:
    """The art, turned and enlarged, as a shape for each pixel of a cell."""
    shapes = [0] * scale * scale
    for y in range(4 * scale):
        for x in range(4 * scale):
            across, down = x // scale, y // scale
            ahead = (3 - down, across, down, 3 - across)[heading]
            if art[5 * (down if heading & 1 else across) + ahead] == "#":
                shapes[y // 4 * scale + x // 4] |= 1 << x % 4 * 4 + y % 4
    return shapes


class ShapedView(GameView):
    def __init__(self, deck: "Deck", game: "Game") -> None:
        super().__init__(deck.canvas, _SKIN, game)
        self._panel = deck.panel
        scale = game.mode.cell_pixels
        self._head_shapes = [[_shapes(art, scale, way) for way in range(4)] for art in _HEADS]
        self._body_shapes = [_shapes(art, scale) for art in _BODIES]
        self._food_shapes = _shapes(_FOOD, scale)
        self._special_shapes = _shapes(_SPECIAL, scale)
        self._wall_shape = _shapes(_WALL, 1)[0]

    def redraw(self) -> None:
        self._ask = self._shape_at  # binding allocates; and for a new one the panel redraws all
        super().redraw()

    def set_caption(self, number: int, word: str = "", dot: int = 0, dots: int = 0) -> None:
        if bool(word) != bool(self.caption.word):
            self._ask = self._shape_at  # the edge comes or goes, so redraw all
        super().set_caption(number, word, dot, dots)

    def draw_move(self) -> None:
        """Where one thing may have taken another's place, the colour does not tell the panel."""
        self._reshape(self._special)
        super().draw_move()
        for snake in self.game.snakes:
            self._reshape(snake.head)
            self._reshape(snake.neck)
        if self.game.served:
            for food in self.game.foods:
                self._reshape(food)

    def color_of(self, snake: "Snake") -> int:
        return AMBER

    def _draw_living(self) -> None:
        self._panel.shapes = self._ask
        super()._draw_living()

    def _reshape(self, cell: int) -> None:
        layers = self._layers
        if cell != NOWHERE:
            self._panel.reshape(layers.x_of(cell), layers.y_of(cell), layers.scale)

    def _shape_at(self, x: int, y: int, color: int) -> int:
        layers, game = self._layers, self.game
        if not color:
            if game.field.wraps or (layers.left and layers.top):  # no edge, or a border marks it
                return 0
            if self.caption.word:  # in the pause, the edge would join the letters up
                return 0
            dots = 0
            if x == 0:
                dots = 0x000F
            elif x == WIDTH - 1:
                dots = 0xF000
            if y == 0:
                dots |= 0x1111
            elif y == HEIGHT - 1:
                dots |= 0x8888
            return dots
        if color != GREEN and (not game.specials or (self.caption.dots and y >= HEIGHT // 2)):
            return _LETTER
        if color == RED:
            return _SPARK
        scale = layers.scale
        cell = (y - layers.top) // scale * game.field.width + (x - layers.left) // scale
        part = y % scale * scale + x % scale
        if color == AMBER:
            if cell == self._special:
                return self._special_shapes[part]
            return _TIMER if y == HEIGHT - 1 else _LETTER
        if layers.walls.pixel(x, y):
            return self._wall_shape
        for snake in game.snakes:
            if cell == snake.head:
                return self._head_shapes[snake.number][snake.heading][part]
        if cell in game.foods:
            return self._food_shapes[part]
        return self._body_shapes[game.field.cells[cell] & 1][part]  # the owner's bit
