"""What a bot is shown of the game."""

from dataclasses import dataclass
from typing import Any

from tools.bots.firmware import FIELD

HEADINGS = ("up", "right", "down", "left")  # in the firmware's order

Point = tuple[int, int]


@dataclass(slots=True)
class State:
    """Made afresh for each move. (0, 0) is the top left corner."""

    width: int
    height: int
    wraps: bool
    heading: str
    you: list[Point]  # head first
    others: list[list[Point]]
    foods: list[Point]  # with a special last, while there is one
    walls: frozenset[Point]


class Observer:
    """Follows one round for one snake. Call state() before every move."""

    def __init__(self, game: Any, seat: int) -> None:
        self._game = game
        self._seat = seat
        field = game.field
        points = [(cell % field.width, cell // field.width) for cell in range(field.size)]
        self._points = points
        walls = (points[cell] for cell in range(field.size) if field.cells[cell] == FIELD.WALL)
        self._walls = frozenset(sorted(walls))
        self._bodies = [
            [points[snake.segment(index)] for index in range(snake.length)] for snake in game.snakes
        ]

    def state(self) -> State:
        game, points = self._game, self._points
        bodies = []
        for snake, body in zip(game.snakes, self._bodies, strict=True):
            # Only the ends have changed, and reading a long snake anew would cost more than a move.
            if body[0] != points[snake.head]:
                body.insert(0, points[snake.head])
            del body[snake.length :]
            bodies.append(body.copy())
        you = bodies.pop(self._seat)
        edible = [*game.foods, game.specials.cell] if game.specials else game.foods
        foods = [points[cell] for cell in edible if cell != FIELD.NOWHERE]
        field = game.field
        heading = HEADINGS[game.snakes[self._seat].heading]
        return State(
            field.width, field.height, field.wraps, heading, you, bodies, foods, self._walls
        )
