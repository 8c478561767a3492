"""Draws a game on the canvas, touching only the cells that changed."""

from framebuf import GS2_HMSB, FrameBuffer
from micropython import const

from snake.rules.field import NOWHERE
from snake.view import AMBER, GREEN, HEIGHT, OFF, RED, WIDTH
from snake.view.text import BOTTOM_LINE, centre_text, draw_number, number_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.game import Game

_BLINK_EVERY_MS = const(600)
_BLINK_MS = const(100)


def _new_layer() -> FrameBuffer:
    return FrameBuffer(bytearray(WIDTH * HEIGHT // 4), WIDTH, HEIGHT, GS2_HMSB)


class GameView:
    """A caption lies beneath the game. While one shows, the game is drawn on a layer above it."""

    game: "Game"

    def __init__(self, canvas: FrameBuffer) -> None:
        self._canvas = self._target = canvas
        self._layer = _new_layer()
        self._caption = _new_layer()
        self._blink_ms = 0
        self._food_color = RED

    def start(self, game: "Game") -> None:
        self.game = game
        self._target = self._canvas
        self._blink_ms = 0
        self._food_color = RED
        self._canvas.fill(OFF)
        for index in range(game.snake.length):
            self._paint(game.snake.segment(index), GREEN)
        self.draw_move()

    def draw_move(self) -> None:
        game = self.game
        self._paint(game.vacated, OFF)
        self._paint(game.snake.segment(1), GREEN)
        self._paint(game.snake.head, AMBER)
        self._paint(game.food, self._food_color)
        self._compose()

    def animate(self, ms: int) -> None:
        self._blink_ms = (self._blink_ms + ms) % _BLINK_EVERY_MS
        color = RED if self._blink_ms < _BLINK_EVERY_MS - _BLINK_MS else OFF
        if color != self._food_color:
            self._food_color = color
            self._paint(self.game.food, color)
            self._compose()

    def flash_head(self, color: int) -> None:
        self._paint(self.game.snake.head, color)
        self._compose()

    def show_caption(self, number: int, word: str = "") -> None:
        """Shows a number in the top corner away from the head, and a word below."""
        head_is_left = self.game.snake.head % WIDTH < WIDTH // 2
        self._caption.fill(OFF)
        x = WIDTH - number_width(number) if head_is_left else 0
        draw_number(self._caption, number, x, 0, AMBER)
        centre_text(self._caption, word, BOTTOM_LINE + 1, AMBER)
        if self._target is self._canvas:
            self._layer.blit(self._canvas, 0, 0)
            self._target = self._layer
        self._compose()

    def hide_caption(self) -> None:
        if self._target is self._layer:
            self._canvas.blit(self._layer, 0, 0)
            self._target = self._canvas

    def _paint(self, cell: int, color: int) -> None:
        if cell != NOWHERE:
            self._target.pixel(cell % WIDTH, cell // WIDTH, color)

    def _compose(self) -> None:
        if self._target is self._layer:
            food = self.game.food
            # In the dark part of its blink, the food must not turn into a pixel of the caption.
            self._caption.pixel(food % WIDTH, food // WIDTH, OFF)
            self._canvas.blit(self._caption, 0, 0)
            self._canvas.blit(self._layer, 0, 0, OFF)
