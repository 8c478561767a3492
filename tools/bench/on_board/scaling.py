"""Job: the rules alone. A move and placing food, against length 3 on the usual field."""

import gc
import json

from snake.rules.field import FOOD
from snake.rules.modes import Mode
from tools.bench.on_board.flights import new_game
from tools.bench.on_board.stopwatch import Stopwatch
from tools.bench.on_board.track import lay_out, track

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_BATCH = 50


class _Runner:
    def __init__(self, width: int, height: int, length: int) -> None:
        self.game = new_game(Mode("classic", follows_tail=False, width=width, height=height), 1)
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


def _against_usual(case: list[int], rounds: int) -> dict[str, list[tuple[float, float]]]:
    other, usual = _Runner(*case), _Runner(32, 16, 3)
    watch = Stopwatch()
    for _ in range(rounds):
        watch.time("usual move", usual.move, _BATCH)
        watch.time("move", other.move, _BATCH)
        watch.time("usual food", usual.place_food, _BATCH)
        watch.time("food", other.place_food, _BATCH)
    return {name: watch.pairs(name, "usual " + name) for name in ("move", "food")}


def run(rounds: int, cases: list[list[int]]) -> "Iterator[None]":
    """A case is a width, a height and a length."""
    for case in cases:
        gc.collect()  # a board has room for one large field
        yield
        print(json.dumps(_against_usual(case, rounds)))
