"""Job: a move that is drawn and sent, the baseline's, and a pass with no move due."""

import json

from tools.bench.on_board import hardware
from tools.bench.on_board.baseline import HEIGHT, WIDTH, TutorialSnake
from tools.bench.on_board.stopwatch import Stopwatch
from tools.bench.on_board.track import lay_out, track

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Batches are short, so that most fall between two interruptions, and take about as long as a frame.
_MOVES = 40


class _Race:
    """Both sides pay for their loop, and for one look-up and one store to steer."""

    def __init__(self) -> None:
        self._deck, self._app = hardware.boot()
        self._app.start("classic")
        self._headings = track(WIDTH, HEIGHT)

    def heat(self, watch: Stopwatch, length: int) -> None:
        match = self._app.match
        game = match.game
        snake = game.snakes[0]
        lay_out(game, self._headings, length)
        match.view.redraw()
        pins = [hardware.Pin(number, hardware.Pin.OUT) for number in range(3)]
        body = [snake.segment(index) for index in range(length)]
        self._baseline = TutorialSnake(body, game.foods[0], *pins)
        self._moves(_MOVES)  # laying out has left the caches cold
        watch.time(f"baseline {length}", self._frames, 1)
        watch.time(f"move {length}", self._moves, _MOVES)
        assert self._baseline.alive
        assert snake.length == length
        assert not snake.crashed

    def idle(self, watch: Stopwatch) -> None:
        """All the passes between two moves, those that blink the food among them."""
        match = self._app.match
        game = match.game
        snake = game.snakes[0]
        self._app._change_scene("play")
        match.move_due_ms = game.period_ms
        self._app.idle_ms = 0  # or after many heats the game would pause itself
        head = snake.head
        watch.time("idle", self._passes, game.period_ms // hardware.PASS_MS - 1)
        assert self._app.scene_name == "play"
        assert snake.head == head

    def _frames(self, count: int) -> None:
        game, headings = self._baseline, self._headings
        for _ in range(count):
            game.direction = headings[game.ys[0] * WIDTH + game.xs[0]]
            game.move()
            game.draw()
            game.send()

    def _moves(self, count: int) -> None:
        deck, headings = self._deck, self._headings
        game, view = self._app.match.game, self._app.match.view
        snake = game.snakes[0]
        for _ in range(count):
            snake.aim = headings[snake.head]
            game.step()
            view.draw_move()
            deck.show()

    def _passes(self, count: int) -> None:
        app, seek, ms = self._app, hardware.clock.seek, hardware.PASS_MS
        for _ in range(count):
            seek(ms, 1)
            app.tick()


def run(rounds: int) -> "Iterator[None]":
    hardware.plug_in("serial")
    race = _Race()
    watch = Stopwatch()
    for _ in range(rounds):
        race.heat(watch, 3)
        race.idle(watch)
        race.heat(watch, 500)
        yield
    found = {
        "move 3": watch.pairs("move 3", "baseline 3"),
        "move 500": watch.pairs("move 500", "baseline 500"),
        "growth": watch.pairs("move 500", "move 3"),
        "idle": watch.pairs("idle", "baseline 3"),
    }
    print(json.dumps(found))
