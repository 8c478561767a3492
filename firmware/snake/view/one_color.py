"""Draws a game on a panel with one colour, where things differ by blinking."""

from micropython import const

from deck import HEIGHT, WIDTH
from deck.text import GLYPH_HEIGHT, draw_number, number_width
from snake.rules.field import BODY, NOWHERE
from snake.view import OFF, RED
from snake.view.game_view import GameView
from snake.view.layers import SOLID
from snake.view.text import BOTTOM_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from snake.rules.game import Game

_NEAR = const(4)  # pixels from a head, within which the score hides nothing
_NONE = b"\0"
_SKIN = {
    "head": _NONE,
    "head 2": _NONE,
    "food": _NONE,
    "body": b"\1",
    "body 2": b"\1",
    "wall": b"\1",
    "head sprite": b"\1\0\1\1",
    "body sprite": SOLID,
    "food sprite": b"\1\0\0\1",
}


class OneColorView(GameView):
    """Skins are made of colours, so it takes none. A phase here is 50 ms."""

    def __init__(self, canvas: "FrameBuffer", game: "Game") -> None:
        super().__init__(canvas, _SKIN, game)

    def redraw(self) -> None:
        self._moved_at = self._captioned_at = 0  # in phases
        super().redraw()

    def draw_move(self) -> None:
        self._moved_at = self.phase
        self._stale = True
        super().draw_move()

    def age(self, ms: int) -> None:
        super().age(2 * ms)

    def set_caption(self, number: int, word: str = "", dot: int = 0, dots: int = 0) -> None:
        self._captioned_at = self.phase
        super().set_caption(number, word, dot, dots)

    def flash_crash(self, lit: bool) -> None:
        layers = self._layers
        game = self.game
        self.caption.clear()
        layers.draw_walls()
        layers.draw_actors(False)
        for food in game.foods:
            self._draw_cell(food, self._food_sprite, True)
        for snake in game.snakes:
            self._draw_cell(snake.head, self._head_sprites[snake.heading], True)
        for snake in game.snakes:
            if snake.crashed:
                if snake.target != NOWHERE and game.field.cells[snake.target] >= BODY:
                    self._draw_cell(snake.target, b"\1\1\1\1", lit)
                elif lit:
                    layers.mark_obstacle(snake.target, snake.aim)
        for snake in game.snakes:  # last, so that heads that hit each other still flash
            if snake.crashed:
                self._draw_cell(snake.head, self._head_sprites[snake.heading], not lit)

    def _draw_living(self) -> None:
        """Draws the canvas afresh. Text needs a dark ground, and takes turns with what it hides."""
        layers = self._layers
        caption = self.caption
        self._stale = False
        shown = self.phase - self._captioned_at
        # A head is lit as it arrives, or a move would look late. A sprite's shape needs no blink.
        head_lit = (self.phase - self._moved_at) % 3 < 2 or layers.scale > 1
        if caption.dots or (caption.word and shown % 40 < 24):
            layers.canvas.fill(OFF)
            layers.draw_actors(False)
            self._draw_heads_and_food(head_lit)
            layers.canvas.fill_rect(0, BOTTOM_LINE - 1, WIDTH, HEIGHT, OFF)
            self._draw_number()
            caption.draw_word()
            return
        layers.draw_walls()
        specials = self.game.specials
        if specials and (specials.in_effect or specials.cell != NOWHERE):
            if self.phase % 16 < 12:  # what is no obstacle goes out now and then
                self._signs.draw_timer(specials, RED)
            if self.phase % 4 < 2:  # alone, its dots would be food
                self._signs.draw_halo(specials)
        layers.draw_actors(False)
        if not (caption.word or (layers.wall_color and shown % 24 >= 16)):
            self._draw_number()
            if caption.in_motion:  # the score must not cut a gap in a snake
                layers.draw_actors(False)
        if caption.new_best:  # a gap runs along the snake
            snake = self.game.snakes[0]
            layers.cover(snake.segment(2 + shown % max(1, snake.length - 4)), OFF)
        self._draw_heads_and_food(head_lit)

    def _draw_heads_and_food(self, head_lit: bool) -> None:
        game = self.game
        phase = self.phase
        for food in game.foods:
            self._draw_cell(food, self._food_sprite, phase % 10 < 6)
        if game.specials:
            self._draw_cell(game.specials.cell, self._food_sprite, phase % 4 < 2)
        for snake in game.snakes:  # only player 1's flickers, which tells the two apart
            lit = head_lit or snake.number > 0
            self._draw_cell(snake.head, self._head_sprites[snake.heading], lit)

    def _draw_cell(self, cell: int, sprite: bytes, lit: bool) -> None:
        layers = self._layers
        if cell == NOWHERE:
            return
        x = layers.x_of(cell)
        y = layers.y_of(cell)
        if not lit or layers.scale == 1:
            layers.canvas.fill_rect(x, y, layers.scale, layers.scale, RED if lit else OFF)
            return
        for corner in range(4):
            layers.canvas.pixel(x + (corner & 1), y + (corner >> 1), sprite[corner])

    def _draw_number(self) -> None:
        layers = self._layers
        caption = self.caption
        blinked_off = caption.new_best and self.phase % 8 >= 4
        if caption.corners and not blinked_off:
            caption.draw_corners()
        if caption.corners or caption.number < 0:
            return
        head = self.game.snakes[0].head
        if layers.y_of(head) < GLYPH_HEIGHT + _NEAR:
            caption.avoid(head)
        width = number_width(caption.number)
        x = 0 if caption.on_left else WIDTH - width
        if caption.in_motion:
            for snake in self.game.snakes:
                beside = x - _NEAR <= layers.x_of(snake.head) < x + width + _NEAR
                if beside and layers.y_of(snake.head) < GLYPH_HEIGHT + _NEAR:
                    return
        layers.canvas.fill_rect(x - 1, 0, width + 2, GLYPH_HEIGHT + 1, OFF)
        draw_number(layers.canvas, caption.number, x, 0, RED)
