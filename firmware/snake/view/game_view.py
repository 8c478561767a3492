"""Draws a game in its skin, touching only the cells that changed."""

from micropython import const

from deck import HEIGHT, WIDTH
from deck.text import GLYPH_HEIGHT, draw_text, text_width
from snake.rules.field import BODY, EMPTY, NOWHERE
from snake.view import AMBER, GREEN, OFF, RED
from snake.view.caption import Caption
from snake.view.layers import Layers, rotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer

    from snake.files.skin import Skin
    from snake.rules.game import Game
    from snake.rules.snake import Snake

_PHASE_MS = const(100)
_CYCLE = const(720720)  # every pattern of up to 16 colours divides it
_SPARKLING = const(6)  # cells behind the head


def _first_unused(colors: tuple[int, ...], used: bytes) -> int:
    for color in colors:
        if bytes([color]) not in used:
            return color
    return colors[0]


class GameView:
    """The score, a timer and a halo take a colour that the skin's food does not have."""

    def __init__(self, canvas: "FrameBuffer", skin: "Skin", game: "Game") -> None:
        self.game = game
        self._layers = Layers(canvas)
        accent = _first_unused((RED, GREEN), skin["food"])
        self.caption = Caption(self._layers, accent)
        if game.specials:
            from snake.view.specials import SpecialSigns  # other modes save its memory

            self._signs = SpecialSigns(self._layers, game, accent)
        self._heads = (skin["head"], skin["head 2"])
        self._bodies = (skin["body"], skin["body 2"])
        self._food = skin["food"]
        self._head_sprites = rotations(skin["head sprite"])
        self._body_sprite = skin["body sprite"]
        self._food_sprite = skin["food sprite"]
        self._wall = skin["wall"]

    def lay_out(self) -> None:
        """Draws a new field."""
        self._layers.lay_out(self.game.field, self.game.mode.cell_pixels, self._wall)
        head, second = self._heads
        if self._layers.wall_color and head == self._wall and len(head) == 1:  # or it would merge
            self._heads = (head * 5 + bytes([AMBER if head[0] == RED else RED]), second)
        taken = self._food + self._wall if self._layers.wall_color else self._food
        self.caption.color = _first_unused((AMBER, GREEN, RED), taken)
        self.redraw()

    def redraw(self) -> None:
        self.phase = self._phase_ms = self._moves = 0
        self._special = NOWHERE  # where one was last drawn
        self.caption.clear()
        self._layers.actors.fill(OFF)
        for snake in self.game.snakes:
            pattern = self._bodies[snake.number]
            for index in range(1, snake.length):
                color = pattern[(1 - index) % len(pattern)]
                self._layers.paint(snake.segment(index), color, self._body_sprite)
        self._layers.draw_walls()
        self._layers.draw_actors(False)
        self._draw_living()

    def draw_move(self) -> None:
        game = self.game
        self._moves = (self._moves + 1) % _CYCLE
        for snake in game.snakes:
            self._draw_snake(snake)
        if self._stale or self._layers.captioned or game.specials or game.served:
            self._draw_living()

    def _draw_snake(self, snake: "Snake") -> None:
        layers = self._layers
        # `>= 0` is `!= NOWHERE`, without looking up a name at every move.
        if snake.vacated >= 0 and not self.game.field.cells[snake.vacated]:
            layers.paint(snake.vacated, OFF)
        if snake.shed >= 0 and not self.game.field.cells[snake.shed]:
            layers.paint(snake.shed, OFF)
        colors = self._bodies[snake.number]
        layers.paint(snake.neck, colors[self._moves % len(colors)], self._body_sprite)
        colors = self._heads[snake.number]
        layers.paint(
            snake.head, colors[self.phase % len(colors)], self._head_sprites[snake.heading]
        )

    def age(self, ms: int) -> None:
        """Advances the blinking, for the next drawing to show."""
        self._phase_ms += ms
        if self._phase_ms >= _PHASE_MS:
            self.phase = (self.phase + self._phase_ms // _PHASE_MS) % _CYCLE
            self._phase_ms %= _PHASE_MS
            self._stale = True

    def set_caption(self, number: int, word: str = "", dot: int = 0, dots: int = 0) -> None:
        """A number for the top corner away from the head, and a word with a menu's dots."""
        caption = self.caption
        caption.number = number
        caption.word = word
        caption.dot = dot
        caption.dots = dots
        caption.in_motion = caption.new_best = False
        caption.corners = ()
        caption.avoid(self.game.snakes[0].head)
        self._stale = True

    def mark_new_best(self) -> None:
        """Until the next caption the snake sparkles, and a corner says why if there is room."""
        caption = self.caption
        caption.new_best = True
        food = self.game.foods[0]
        if self._layers.y_of(food) <= GLYPH_HEIGHT:
            caption.avoid(food)
        if not self.game.maze:
            caption.corners = ("BEST", "") if caption.on_left else ("", "BEST")

    def animate(self, ms: int) -> None:
        """Draws whatever the time, or a new caption, has changed."""
        self.age(ms)
        if self._stale:
            self._draw_living()

    def draw_label(self, snake: "Snake", text: str) -> None:
        """Names a snake in its own colour, until the canvas is next drawn afresh."""
        layers = self._layers
        width = text_width(text)
        x = max(0, min(layers.x_of(snake.head) - width // 2 - 1, WIDTH - width))
        y = layers.y_of(snake.head)
        y += 2 if y < HEIGHT // 2 else -GLYPH_HEIGHT - 1
        draw_text(layers.canvas, text, x, y, self.color_of(snake))

    def color_of(self, snake: "Snake") -> int:
        return max(self._bodies[snake.number])

    def flash_crash(self, lit: bool) -> None:
        """Lights what was hit and the head that hit it, in turn."""
        self.caption.clear()
        for snake in self.game.snakes:
            if snake.crashed:
                if snake.target != NOWHERE and self.game.field.cells[snake.target] >= BODY:
                    self._layers.paint(snake.target, AMBER if lit else OFF)
                self._layers.paint(snake.head, OFF if lit else RED)
        self._compose(False, lit)

    def _draw_living(self) -> None:
        """Whatever moves by itself: heads, food, and the caption beneath them."""
        layers = self._layers
        game = self.game
        phase = self.phase
        caption = self.caption
        self._stale = False
        color = self._food[phase % len(self._food)]
        for food in game.foods:
            layers.paint(food, color, self._food_sprite)
        if game.specials:
            if self._special != NOWHERE and game.field.cells[self._special] == EMPTY:
                layers.paint(self._special, OFF)
            self._special = game.specials.cell
            layers.paint(self._special, AMBER)
        for snake in game.snakes:
            frames = self._heads[snake.number]
            # Under a word the head blinks, or it would be lost among the amber letters.
            color = OFF if caption.word and phase % 6 > 3 else frames[phase % len(frames)]
            layers.paint(snake.head, color, self._head_sprites[snake.heading])
        if layers.captioned or game.specials or caption.shows():
            self._compose(phase % 4 < 3, False)

    def _compose(self, halo_lit: bool, crash_lit: bool) -> None:
        """Draws the canvas afresh: the walls, then what lies beneath the snakes, then those."""
        layers = self._layers
        game = self.game
        caption = self.caption
        specials = game.specials
        timed = specials is not None and (specials.in_effect or specials.cell != NOWHERE)
        if not (timed or crash_lit or caption.shows()):
            if layers.captioned:
                layers.draw_walls()
                layers.draw_actors(False)
            return

        layers.draw_walls()
        sparkles = caption.new_best and self.phase % 4 >= 2  # in turn with the word
        walls_turn = game.maze and caption.in_motion and self.phase % 12 >= 8  # digits hide them
        if caption.corners:
            if not sparkles:
                caption.draw_corners()
        elif caption.number >= 0 and not walls_turn:
            caption.draw_number(game.snakes[0].head)
        if caption.word and not caption.dots:
            caption.draw_word()
        if specials and timed:
            if not caption.dots:  # which have the bottom row
                self._signs.draw_timer(specials, caption.color)
            if halo_lit:
                self._signs.draw_halo(specials)
        for food in game.foods:  # or in the dark part of its blink it would look like the caption
            layers.cover(food, OFF)
        if crash_lit:
            for snake in game.snakes:
                if snake.crashed:
                    layers.mark_obstacle(snake.target, snake.aim)
        layers.draw_actors(True)
        if sparkles:
            self._draw_sparkles()
        if caption.dots:  # a choice must be legible however long the snake is
            caption.draw_word()

    def _draw_sparkles(self) -> None:
        snake = self.game.snakes[0]
        color = GREEN if self._bodies[0][-1] == AMBER else AMBER
        for index in range(1, min(snake.length - 1, _SPARKLING + 1)):
            self._layers.cover(snake.segment(index), color)
