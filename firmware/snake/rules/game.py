"""One game of Snake, advanced a move at a time."""

from micropython import const

from snake.rules.field import BODY, FOOD, NOWHERE, RIGHT, Field
from snake.rules.snake import Snake

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.dice import Dice

# What a step led to.
MOVED = const(0)
ATE = const(1)
CRASHED = const(2)
WON = const(3)

_START_LENGTH = const(3)
_POINTS = const(10)
_SLOWEST_MS = const(200)
_FASTEST_MS = const(50)
_SPEED_UP_MS = const(5)


class Game:
    def __init__(self, dice: "Dice", width: int = 32, height: int = 16) -> None:
        self._dice = dice
        self.field = Field(width, height)
        self.snake = Snake(width * height, RIGHT)
        self.score = 0
        self.period_ms = _SLOWEST_MS
        self.vacated = NOWHERE  # the cell that the tail left in the last step
        head = height // 2 * width + width // 2
        for cell in range(head - _START_LENGTH + 1, head + 1):
            self.field.put(cell, BODY)
            self.snake.push_head(cell)
        self._place_food()

    def step(self) -> int:
        field = self.field
        snake = self.snake
        snake.take_turn()
        target = field.neighbour(snake.head, snake.heading)
        self.vacated = NOWHERE
        if target == NOWHERE or field.cells[target] == BODY:
            return CRASHED

        field.put(target, BODY)
        snake.push_head(target)
        if target != self.food:
            self.vacated = snake.pop_tail()
            field.vacate(self.vacated)
            return MOVED

        self.score += _POINTS
        self.period_ms = max(_FASTEST_MS, self.period_ms - _SPEED_UP_MS)
        self._place_food()
        return WON if self.food == NOWHERE else ATE

    def _place_food(self) -> None:
        self.food = self.field.random_free_cell(self._dice)
        if self.food != NOWHERE:
            self.field.put(self.food, FOOD)
