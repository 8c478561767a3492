"""Jobs that time a move in batches, each beside a batch of what it is set against."""

import json

from snake.rules.dice import Dice
from snake.rules.field import DOWN, FOOD, LEFT, RIGHT, UP
from snake.rules.game import Game
from snake.rules.modes import DIFFICULTIES, Mode
from tools.bench.on_board import hardware
from tools.bench.on_board.baseline import HEIGHT, WIDTH, TutorialSnake
from tools.bench.on_board.hardware import time_us

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# Batches are short, so that most fall between two interruptions, and take about as long as a frame.
_BATCH = 40


def track(width: int, height: int) -> bytearray:
    """The heading to take from each cell, so that a snake of nearly any length runs for ever.

    Even rows run right, odd rows left, and column 0 leads back up. The track cuts the top right
    corner, so food that lies there is never eaten.
    """
    headings = bytearray(width * height)
    for cell in range(width * height):
        x, y = cell % width, cell // width
        if x == 0:
            headings[cell] = UP if y else RIGHT
        elif y % 2:
            headings[cell] = LEFT if x > 1 or y == height - 1 else DOWN
        else:
            headings[cell] = RIGHT if x < width - (1 if y else 2) else DOWN
    return headings


def lay_out(game: Game, headings: bytearray, length: int) -> None:
    """Puts each snake on the track at that length, evenly spaced, and a food in the corner."""
    field = game.field
    game.clear()
    cell = 0
    for snake in game.snakes:
        for place in range(field.size // len(game.snakes) - 2):
            if place < length:
                snake.grow_into(field, cell)
            cell = field.neighbour(cell, headings[cell])
        snake.heading = headings[snake.segment(1)]
        snake.forget_turns()
    game.foods[0] = field.width - 1
    field.put(game.foods[0], FOOD)


class _Race:
    """The firmware and the baseline. Both pay for their loop, and for one look-up to steer."""

    def __init__(self) -> None:
        self._deck, self._app = hardware.boot()
        self._app.start("classic")
        self._headings = track(WIDTH, HEIGHT)

    def time_moves(self, length: int) -> tuple[float, float]:
        """Our move, and the baseline's."""
        match = self._app.match
        snake = match.game.snakes[0]
        lay_out(match.game, self._headings, length)
        match.view.redraw()
        body = [snake.segment(index) for index in range(length)]
        self._baseline = TutorialSnake(body, match.game.foods[0])
        self._moves(_BATCH)  # laying out has left the caches cold
        frame_us = time_us(self._frames, 1)
        us = time_us(self._moves, _BATCH)
        assert self._baseline.alive
        assert snake.length == length
        assert not snake.crashed
        return us, frame_us

    def time_idle(self) -> float:
        """All the passes between two moves, those that blink the food among them."""
        match = self._app.match
        match.move_due_ms = match.game.period_ms
        head = match.game.snakes[0].head
        us = time_us(self._passes, match.game.period_ms // hardware.PASS_MS - 1)
        assert self._app.scene_name == "play"
        assert match.game.snakes[0].head == head
        return us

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


def drawn(rounds: int) -> "Iterator[None]":
    """Job: a move that is drawn and sent, and a pass with no move due."""
    hardware.plug_in("serial")
    race = _Race()
    found: dict[str, list[tuple[float, float]]] = {"move": [], "growth": [], "idle": []}
    for _ in range(rounds):
        short_us, frame_us = race.time_moves(3)
        idle_us = race.time_idle()
        long_us, _ = race.time_moves(500)
        found["move"].append((short_us, frame_us))
        found["growth"].append((long_us, short_us))
        found["idle"].append((idle_us, frame_us))
        yield
    print(json.dumps(found))


class _Rules:
    def __init__(self, width: int, height: int, length: int) -> None:
        mode = Mode("classic", follows_tail=False, width=width, height=height)
        self.game = Game(mode, DIFFICULTIES["normal"], Dice(1), None)
        self._headings = track(width, height)
        lay_out(self.game, self._headings, length)

    def move(self, count: int) -> None:
        game, headings = self.game, self._headings
        snake = game.snakes[0]
        for _ in range(count):
            snake.aim = headings[snake.head]
            game.step()
        assert not snake.crashed

    def place_food(self, count: int) -> None:
        field, dice = self.game.field, self.game.dice
        for _ in range(count):
            field.vacate(field.scatter(FOOD, dice))


def scaling(rounds: int, width: int, height: int, length: int) -> "Iterator[None]":
    """Job: the rules alone. A move and placing food, against length 3 on the usual field."""
    other, usual = _Rules(width, height, length), _Rules(WIDTH, HEIGHT, 3)
    moves, foods = [], []
    for _ in range(rounds):
        moves.append((time_us(other.move, _BATCH), time_us(usual.move, _BATCH)))
        foods.append((time_us(other.place_food, _BATCH), time_us(usual.place_food, _BATCH)))
        yield
    print(json.dumps({"move": moves, "food": foods}))
