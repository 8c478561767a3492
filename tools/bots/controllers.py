"""Who steers a snake, and what a bot is shown of the game.

The arena and the simulator use the same controllers, so they play the same game. A controller has
the three methods of the firmware's pilots, and lasts for a whole game.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tools import firmware
from tools.bots.names import AUTOPILOT, PILOTS

FIELD = firmware.load("snake.rules.field")
MODES = firmware.load("snake.rules.modes")

HEADINGS = ("up", "right", "down", "left")  # in the firmware's order
_PASS_MS = firmware.load("deck").PASS_MS  # on a board, a pilot thinks once in each pass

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

    def __init__(self, game: Any, player: int) -> None:
        self._game = game
        self._player = player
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
        you = bodies.pop(self._player)
        edible = [*game.foods, game.specials.cell] if game.specials else game.foods
        foods = [points[cell] for cell in edible if cell != FIELD.NOWHERE]
        field = game.field
        heading = HEADINGS[game.snakes[self._player].heading]
        return State(
            field.width, field.height, field.wraps, heading, you, bodies, foods, self._walls
        )


class Controller:
    def __init__(self, game: Any, number: int) -> None:
        self._game = game
        self._number = number

    def restart(self) -> None:
        """Call this after a new round, and on a new field."""
        raise NotImplementedError

    def think(self) -> None:
        """All thinking is done in steer(), so that the timing of passes cannot change a game."""

    def steer(self) -> None:
        raise NotImplementedError


class BotController(Controller):
    def __init__(self, game: Any, number: int, choose: Callable[[State], int]) -> None:
        super().__init__(game, number)
        self._choose = choose
        self.restart()

    def restart(self) -> None:
        self._observer = Observer(self._game, self._number)

    def steer(self) -> None:
        self._game.snakes[self._number].steer(self._choose(self._observer.state()))


class BuiltInController(Controller):
    def __init__(self, game: Any, number: int, name: str) -> None:
        super().__init__(game, number)
        self._name = name
        self._field = None
        self.restart()

    def restart(self) -> None:
        game = self._game
        if game.field is not self._field:  # a pilot is made for one field
            self._field = game.field
            if self._name == AUTOPILOT:
                self._pilot = PILOTS.make_pilot(game, self._number, False)
            else:
                self._pilot = PILOTS.SearchPilot(game, self._number, PILOTS.RIVALS[self._name])
        self._pilot.restart()

    def steer(self) -> None:
        for _ in range(self._game.period_ms // _PASS_MS - 1):
            self._pilot.think()
        self._pilot.steer()
