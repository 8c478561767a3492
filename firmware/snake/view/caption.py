"""What is drawn beneath the snakes: a number, a word, a special's signs, and what was hit."""

from micropython import const

from snake.rules.field import DOWN, LEFT, NOWHERE, RIGHT
from snake.rules.specials import LASTS_MS
from snake.view import AMBER, GREEN, HEIGHT, OFF, RED, WIDTH
from snake.view.text import (
    BOTTOM_LINE,
    GLYPH_HEIGHT,
    centre_text,
    draw_dots,
    draw_number,
    number_width,
    text_width,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from snake.rules.game import Game
    from snake.rules.snake import Snake
    from snake.rules.specials import Kind
    from snake.view.layers import Layers

NO_NUMBER = const(-1)


def draw_halo(canvas: "FrameBuffer", kind: "Kind", x: int, y: int) -> None:
    at = 0
    for dot in kind.shape:  # four characters to a row, counting the space
        if dot == "#":
            canvas.pixel(x - 1 + at % 4, y - 1 + at // 4, RED)
        at += 1


class Caption:
    def __init__(self, layers: "Layers") -> None:
        self._layers = layers
        self._on_left = True
        self.clear()

    def clear(self) -> None:
        self.number = NO_NUMBER
        self.word = ""
        self.dot = self.dots = 0
        self.in_motion = self.crash_lit = False

    def choose_corner(self, game: "Game") -> None:
        self._on_left = self._layers.x_of(game.snakes[0].head) >= WIDTH // 2

    def show(self, game: "Game", halo_lit: bool) -> None:
        layers = self._layers
        specials = game.specials
        timed = specials is not None and (specials.in_effect or specials.cell != NOWHERE)
        if not (timed or self.number != NO_NUMBER or self.word or self.crash_lit):
            if layers.captioned:
                layers.draw_walls()
                layers.draw_actors(False)
            return

        layers.draw_walls()
        canvas = layers.canvas
        if self.number != NO_NUMBER:
            if layers.y_of(game.snakes[0].head) < HEIGHT // 2:
                self.choose_corner(game)
            self._draw_number(canvas)
        if self.word and not self.dots:
            self._draw_word(canvas, BOTTOM_LINE + 1)
        if specials and timed:
            width = (specials.left_ms * WIDTH + LASTS_MS - 1) // LASTS_MS
            for x in range(0, width, 2):  # dotted, so that it is not taken for a wall
                canvas.pixel(x, HEIGHT - 1, AMBER if specials.in_effect else RED)
            if specials.cell != NOWHERE and halo_lit:
                cell = specials.cell
                draw_halo(canvas, specials.kind, layers.x_of(cell), layers.y_of(cell))
        for food in game.foods:  # or in the dark part of its blink it would look like the caption
            layers.darken(food)
        for snake in game.snakes:
            if self.crash_lit and snake.crashed:
                self._draw_obstacle(canvas, snake)
        layers.draw_actors(True)
        if self.dots:  # a choice must be legible however long the snake is
            self._draw_word(canvas, BOTTOM_LINE)

    def _draw_word(self, canvas: "FrameBuffer", y: int) -> None:
        width = text_width(self.word)
        canvas.fill_rect((WIDTH - width) // 2 - 1, y - 1, width + 2, HEIGHT, OFF)
        centre_text(canvas, self.word, y, AMBER)
        draw_dots(canvas, self.dot, self.dots)

    def _draw_number(self, canvas: "FrameBuffer") -> None:
        width = number_width(self.number)
        x = 0 if self._on_left else WIDTH - width
        layers = self._layers
        if self.in_motion and layers.wall_color:  # no wall may be hidden, and no digit pass for one
            draw_number(canvas, self.number, x, 0, GREEN if layers.wall_color == RED else RED)
            canvas.blit(layers.walls, 0, 0, OFF)
        else:
            canvas.fill_rect(x - 1, 0, width + 2, GLYPH_HEIGHT + 1, OFF)
            draw_number(canvas, self.number, x, 0, AMBER)

    def _draw_obstacle(self, canvas: "FrameBuffer", snake: "Snake") -> None:
        """A wall or a border goes dark. The panel's bare edge lights up."""
        layers = self._layers
        if snake.target != NOWHERE:
            layers.darken(snake.target)
        elif snake.aim == LEFT or snake.aim == RIGHT:
            x = min(WIDTH - 1, layers.right + 1) if snake.aim == RIGHT else max(0, layers.left - 1)
            height = layers.bottom + 1 - layers.top
            canvas.fill_rect(x, layers.top, 1, height, OFF if layers.left else RED)
        else:
            y = min(HEIGHT - 1, layers.bottom + 1) if snake.aim == DOWN else max(0, layers.top - 1)
            width = layers.right + 1 - layers.left
            canvas.fill_rect(layers.left, y, width, 1, OFF if layers.top else RED)
