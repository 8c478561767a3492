"""Reads a level: a few `key: value` lines, and a picture of the field."""

from snake import files
from snake.files import FileError
from snake.files.keys import sift
from snake.files.picture import read_picture
from snake.rules.field import NOWHERE, Grid
from snake.rules.game import POINTS
from snake.rules.maze import Maze
from snake.rules.modes import Mode
from snake.view import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.files.keys import Found
    from snake.files.picture import Rows

MAX_BYTES = files.MAX_BYTES  # the PC's tools ask each reader for its limit
_LONGEST_NAME = 32
_STARTS = "^>v<"  # by heading


def read_level(data: bytes, name: str) -> Maze:
    """`name` serves if the file gives none."""
    found: Found = {}
    rows = read_picture(sift(data, ("name", "target", "edges"), found))
    start, heading = _find_start(rows)
    walls = bytes(symbol == "#" for _, row in rows for symbol in row)
    title = found.get("name", ("", 0))[0].split(" # ", 1)[0].strip('" \t') or name
    maze = Maze(title[:_LONGEST_NAME].upper(), walls, start, heading, _target(found), _wraps(found))
    grid = Grid(WIDTH, HEIGHT, maze.wraps)
    fertile = maze.fertile_cells(grid)
    most = (sum(map(bool, fertile)) - Mode.start_length) * POINTS
    _check_start(maze, grid, fertile, rows[start // WIDTH][0])
    if maze.target > most:
        cause = f"the target cannot be reached: the snake has filled the maze at {most} points"
        raise FileError(f"{cause}; lower it, or open up the maze", found["target"][1])
    return maze


def _word(value: str) -> str:
    return value.split("#", 1)[0].strip('" \t').lower()


def _target(found: "Found") -> int:
    cure = f"write the points to score, {POINTS} a meal, as in 'target: 50'"
    if "target" not in found:
        raise FileError(f"there is no target; {cure}")
    value, line = found["target"]
    digits = _word(value)
    if not (digits.isdigit() and len(digits) < 9 and int(digits)):
        raise FileError(f"'{value[:24]}' is no target; {cure}", line)
    return int(digits)


def _wraps(found: "Found") -> bool:
    value, line = found.get("edges", ("solid", 0))
    if _word(value) not in ("solid", "wrap"):
        raise FileError(f"edges cannot be '{value[:24]}'; write solid or wrap", line)
    return _word(value) == "wrap"


def _find_start(rows: "Rows") -> tuple[int, int]:
    start = None
    for y, (line, row) in enumerate(rows):
        for x, symbol in enumerate(row):
            if symbol in _STARTS:
                if start:
                    first = rows[start[0] // WIDTH][0]
                    raise FileError(f"a second start, after that on line {first}; keep one", line)
                start = (y * WIDTH + x, _STARTS.index(symbol))
    if not start:
        raise FileError("there is no start; draw the snake's head as one of > < ^ v")
    return start


def _check_start(maze: Maze, grid: Grid, fertile: bytearray, line: int) -> None:
    ahead = grid.neighbour(maze.start, maze.heading)
    if ahead == NOWHERE or maze.walls[ahead]:
        obstacle = "the edge" if ahead == NOWHERE else "a wall"
        raise FileError(f"the start faces {obstacle}; turn it or move it", line)
    behind = maze.start
    for _ in range(Mode.start_length - 1):
        behind = grid.neighbour(behind, maze.heading ^ 2)
        if behind == NOWHERE or maze.walls[behind]:
            cure = f"leave {Mode.start_length - 1} cells of floor there"
            raise FileError(f"the body has no room behind the start; {cure}", line)

    closed = bytearray(maze.walls)
    closed[grid.neighbour(maze.start, maze.heading ^ 2)] = True
    pending = [maze.start]
    while pending:
        cell = pending.pop(0)
        if cell != NOWHERE and not closed[cell]:
            if fertile[cell]:
                return
            closed[cell] = True
            pending += [grid.neighbour(cell, heading) for heading in range(4)]
    cause = "the target cannot be reached: the start leads only to dead ends"
    raise FileError(f"{cause}; turn it, or open a way", line)
