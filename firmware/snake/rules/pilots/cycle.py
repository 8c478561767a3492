"""Fills an open field of even width, by following a cycle through every cell.

v<v<v<      The cycle is two combs, back to back. As long as the body lies in the cycle's
v^v^v^      order, all cells from the head round to the tail are free. So the head may
v^<^<^      skip ahead to any of them, and it does so to reach the food sooner.
v>v>v^
v^v^v^      A new snake lies along the middle, heading right, which is in that order.
>^>^>^
"""

from micropython import const

from snake.rules.field import NOWHERE, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.game import Game

# Skipped cells are out of reach until the tail has passed them, and each meal until then brings
# the head a cell nearer to the tail. So a shortcut must leave room to grow.
_ROOM_PER_FOOD = const(8)
# Food that lands in a skipped cell costs a lap. So each cell of snake beyond this share of the
# field puts the food a place further off before a shortcut pays. The share was found by trial.
_CROWDED_PERCENT = const(31)
_UNDECIDED = const(-1)


class CyclePilot:
    def __init__(self, game: "Game") -> None:
        self._game = game
        self.restart()

    def restart(self) -> None:
        self._choice = _UNDECIDED

    def think(self) -> None:
        if self._choice == _UNDECIDED:
            self._choice = self._choose()

    def steer(self) -> None:
        self.think()
        snake = self._game.snakes[0]
        snake.forget_turns()
        snake.steer(self._choice)
        self._choice = _UNDECIDED

    def _choose(self) -> int:
        field = self._game.field
        snake = self._game.snakes[0]
        here = self._place(snake.head)
        reach = self._reach(here)
        choice = snake.heading
        best = -field.size
        for heading in range(4):
            cell = field.neighbour(snake.head, heading)
            if cell != NOWHERE and field.cells[cell] < WALL:
                ahead = (self._place(cell) - here) % field.size
                # Overreaching is the last resort, for a body that a player left in disorder.
                merit = ahead if ahead <= reach else -ahead
                if merit > best:
                    best = merit
                    choice = heading
        return choice

    def _reach(self, here: int) -> int:
        """How many places along the cycle the head may advance in this move."""
        game = self._game
        snake = game.snakes[0]
        size = game.field.size
        crowding = max(0, snake.length - size * _CROWDED_PERCENT // 100)
        tail = self._place(snake.segment(snake.length - 1))
        reach = (tail - here - 1) % size - _ROOM_PER_FOOD * len(game.foods)
        for food in game.foods:
            if food != NOWHERE:
                reach = min(reach, (self._place(food) - here) % size - crowding)
        return max(1, reach)

    def _place(self, cell: int) -> int:
        """The cell's number along the cycle."""
        field = self._game.field
        x = cell % field.width
        y = cell // field.width
        middle = field.height // 2
        if y >= middle:
            return x * (field.height - middle) + (field.height - 1 - y if x & 1 else y - middle)
        return field.size - 1 - x * middle - (y if x & 1 else middle - 1 - y)
