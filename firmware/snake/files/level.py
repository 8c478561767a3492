"""Reads a level: a few `key: value` lines, and a picture of the field."""

from snake.files import FileError
from snake.files.keys import parse_keys
from snake.files.picture import read_picture
from snake.files.playable import check_playable
from snake.rules.game import POINTS
from snake.rules.maze import Maze
from snake.rules.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.files.keys import Found
    from snake.files.picture import Rows

_LONGEST_NAME = 32
_STARTS = "^>v<"  # by heading


def read_level(data: bytes, name: str) -> Maze:
    """`name` is used if the file gives none."""
    found: Found = {}
    rows = read_picture(parse_keys(data, ("name", "target", "edges"), found))
    walls = bytearray(Mode.width * Mode.height)
    start, heading, start_line = _read_cells(rows, walls)
    rows.clear()
    title = found.get("name", ("", 0))[0].split(" # ", 1)[0].strip('" \t') or name
    title = title[:_LONGEST_NAME].upper()
    maze = Maze(title, bytes(walls), start, heading, _target(found), _wraps(found))
    check_playable(maze, start_line, found["target"][1])
    return maze


def _word(value: str) -> str:
    return value.split("#", 1)[0].strip('" \t').lower()


def _target(found: "Found") -> int:
    if "target" not in found:
        raise FileError("there is no target", 0, POINTS)
    value, line = found["target"]
    digits = _word(value)
    if not (digits.isdigit() and len(digits) < 9 and int(digits)):
        raise FileError("'{}' is no target", line, value[:24], POINTS)
    return int(digits)


def _wraps(found: "Found") -> bool:
    value, line = found.get("edges", ("solid", 0))
    if _word(value) not in ("solid", "wrap"):
        raise FileError("edges cannot be '{}'", line, value[:24])
    return _word(value) == "wrap"


def _read_cells(rows: "Rows", walls: bytearray) -> tuple[int, int, int]:
    """Fills in `walls`. Returns the start's cell, heading and line."""
    start = None
    cell = 0  # enumerate() would allocate a tuple for each cell
    for line, row in rows:
        for symbol in row:
            walls[cell] = symbol == "#"
            if symbol in _STARTS:
                if start:
                    raise FileError("a second start, after that on line {}", line, start[2])
                start = (cell, _STARTS.index(symbol), line)
            cell += 1
    if not start:
        raise FileError("there is no start")
    return start
