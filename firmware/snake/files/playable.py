"""Checks that a level can be passed."""

from snake.files import FileError
from snake.rules.field import NOWHERE, Grid
from snake.rules.game import POINTS
from snake.rules.maze import Maze
from snake.rules.modes import Mode


def check_playable(maze: Maze, start_line: int, target_line: int) -> None:
    grid = Grid(Mode.width, Mode.height, maze.wraps)
    _check_start(maze, grid, start_line)
    food_cells = maze.fertile_cells(grid)
    walls = bytearray(maze.walls)
    walls[grid.neighbour(maze.start, maze.heading ^ 2)] = True  # there is no turning back
    if not _can_reach(food_cells, maze.start, grid, walls):
        raise FileError("the start leads only to dead ends", start_line)
    most = (sum(map(bool, food_cells)) - Mode.start_length) * POINTS
    if maze.target > most:
        raise FileError("the snake has filled the maze at {} points", target_line, most)


def _check_start(maze: Maze, grid: Grid, line: int) -> None:
    ahead = grid.neighbour(maze.start, maze.heading)
    if ahead == NOWHERE or maze.walls[ahead]:
        raise FileError("the start faces {}", line, "the edge" if ahead == NOWHERE else "a wall")
    behind = maze.start
    for _ in range(Mode.start_length - 1):
        behind = grid.neighbour(behind, maze.heading ^ 2)
        if behind == NOWHERE or maze.walls[behind]:
            raise FileError("the body has no room behind the start", line, Mode.start_length - 1)


def _can_reach(goals: bytearray, start: int, grid: Grid, closed: bytearray) -> bool:
    """A breadth-first search, which marks the cells that it visits in `closed`."""
    pending = [start]
    while pending:
        cell = pending.pop(0)
        if cell != NOWHERE and not closed[cell]:
            if goals[cell]:
                return True
            closed[cell] = True
            for heading in range(4):
                pending.append(grid.neighbour(cell, heading))
    return False
