"""A level's walls, start and target, and the field that they make."""

from snake.rules.field import EMPTY, NOWHERE, WALL, Field, Grid


class Maze:
    def __init__(
        self, name: str, walls: bytes, start: int, heading: int, target: int, wraps: bool
    ) -> None:
        self.name = name
        self.walls = walls  # a byte a cell, not 0 for a wall
        self.start = start
        self.heading = heading
        self.target = target  # the points to be scored in it
        self.wraps = wraps

    def build(self, width: int, height: int) -> Field:
        field = Field(width, height, self.wraps)
        for cell, fertile in enumerate(self.fertile_cells(field)):
            if not fertile:
                field.exclude_from_food(cell, WALL if self.walls[cell] else EMPTY)
        return field

    def fertile_cells(self, grid: Grid) -> bytearray:
        """Not 0 where food may appear: wherever the snake can get in and out again."""
        exits = self._count_exits(grid)
        # Closing a dead end can make one of the cell before it.
        for cell in range(grid.size):
            while cell != NOWHERE and exits[cell] == 1:
                exits[cell] = 0
                cell = _leave_dead_end(grid, exits, cell)
        return exits

    def _count_exits(self, grid: Grid) -> bytearray:
        """The open neighbours of each cell that can be reached from the start; 0 for the rest."""
        exits = bytearray(grid.size)
        pending = [self.start]
        while pending:
            cell = pending.pop(0)  # breadth first keeps the list short
            for heading in range(4):
                other = grid.neighbour(cell, heading)
                if other != NOWHERE and not self.walls[other]:
                    if not exits[other] and other != self.start:
                        pending.append(other)
                    exits[other] += 1
        return exits


def _leave_dead_end(grid: Grid, exits: bytearray, cell: int) -> int:
    for heading in range(4):
        other = grid.neighbour(cell, heading)
        if other != NOWHERE and exits[other]:
            exits[other] -= 1
            return other
    return NOWHERE
