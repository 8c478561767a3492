"""Steers among walls and other snakes: towards the food, unless that way is a trap.

Before each move it ranks the ways to go, and floods the field from the best to see whether the
snake would fit in there. If not, it tries the next. Time left over goes to a second flood, the
distance to the food round the walls, which may take several moves to work out.
"""

from micropython import const

from snake.rules.dice import Dice
from snake.rules.field import NOWHERE, WALL
from snake.rules.pilots.flood import FAR, Flood

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.game import Game

# What a way costs. A step towards the food counts 1, and each of these outweighs all before it.
_CONTESTED = const(1 << 10)  # the other head could go there too
_TRAP = const(1 << 12)  # less the cells in it, as a large trap may open in time
_FATAL = const(1 << 13)

_SPARE_ROOM = const(8)
_LAPSE_MOVES = const(4)


class Skill:
    def __init__(self, foresight: int, lapses: int) -> None:
        self.foresight = foresight  # the largest trap that it notices, in cells
        self.lapses = lapses  # in 1000 moves, how often it stops steering for a moment


BEST = Skill(512, 0)
RIVALS = {"easy": Skill(0, 40), "normal": Skill(4, 8), "hard": BEST}


class SearchPilot:
    def __init__(self, game: "Game", number: int, skill: Skill) -> None:
        self._game = game
        self._snake = game.snakes[number]
        self._other = game.snakes[1 - number] if len(game.snakes) == 2 else None
        self._skill = skill
        self._dice = Dice(game.dice.state + number)
        self._to_food = Flood(game.field)
        self._room = Flood(game.field)
        self._costs = [0, 0, 0, 0]  # by heading
        self.restart()

    def restart(self) -> None:
        self._ranked = self._settled = False
        self._choice = self._lapse_moves_left = 0

    def think(self) -> None:
        if not self._ranked:
            self._rank()
        elif not self._settled:
            self._check_room()
        else:
            self._to_food.spread()

    def steer(self) -> None:
        if not self._ranked:
            self._rank()
        self._ranked = False
        self._snake.forget_turns()
        if self._lapse_moves_left:
            self._lapse_moves_left -= 1
            return
        self._snake.steer(self._choice)
        if self._dice.below(1000) < self._skill.lapses:
            self._lapse_moves_left = _LAPSE_MOVES

    def _rank(self) -> None:
        game = self._game
        snake = self._snake
        food = game.foods[snake.number % len(game.foods)]
        if food != NOWHERE and (food != self._to_food.source or self._to_food.finished()):
            self._to_food.start(food)  # again and again, because bodies move
        for heading in range(4):
            cell = game.field.neighbour(snake.head, heading)
            if cell == NOWHERE or game.field.cells[cell] >= WALL or heading == snake.heading ^ 2:
                cost = _FATAL
            else:
                cost = self._to_food.steps_to(cell)
                if cost == FAR:
                    cost += self._distance(cell, food)
                if self._other and self._distance(cell, self._other.head) == 1:
                    cost += _CONTESTED
            self._costs[heading] = cost
        self._ranked = True
        self._choose()

    def _choose(self) -> None:
        """Takes the cheapest way, and starts to measure the room there."""
        costs = self._costs
        choice = self._dice.below(4)  # chance breaks ties, or the snake could circle for ever
        for heading in range(4):
            if costs[heading] < costs[choice]:
                choice = heading
        self._choice = choice
        self._settled = costs[choice] >= 2 * _CONTESTED or not self._skill.foresight
        if self._settled:
            return
        field = self._game.field
        self._room.start(field.neighbour(self._snake.head, choice))
        if self._other:
            for heading in range(4):
                cell = field.neighbour(self._other.head, heading)
                if cell != NOWHERE:
                    self._room.fence_off(cell)

    def _check_room(self) -> None:
        room = self._room
        snake = self._snake
        if room.count > min(snake.length + _SPARE_ROOM, self._skill.foresight):
            self._settled = True
        elif room.steps_to(snake.segment(snake.length - 1)) < FAR:
            self._settled = True  # a snake that can reach its tail can follow it out
        elif room.finished():
            self._costs[self._choice] = _TRAP - room.count
            self._choose()
        else:
            room.spread()

    def _distance(self, cell: int, other: int) -> int:
        """In moves, if nothing were in the way."""
        field = self._game.field
        across = abs(cell % field.width - other % field.width)
        down = abs(cell // field.width - other // field.width)
        if field.wraps:
            return min(across, field.width - across) + min(down, field.height - down)
        return across + down
