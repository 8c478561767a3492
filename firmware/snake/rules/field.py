"""The grid and what lies on it. A cell is the integer y * width + x."""

from array import array

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.dice import Dice

# Headings, clockwise. `heading ^ 2` is the opposite.
UP = const(0)
RIGHT = const(1)
DOWN = const(2)
LEFT = const(3)

# What a cell can hold.
EMPTY = const(0)
FOOD = const(1)
BODY = const(2)

NOWHERE = const(-1)


def heading_of(dx: int, dy: int) -> int:
    if dx:
        return RIGHT if dx > 0 else LEFT
    return DOWN if dy > 0 else UP


class Field:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.cells = bytearray(width * height)
        # The first free_count entries of _free are the empty cells, and _slot says where each
        # stands. So taking, freeing and drawing a cell cost the same however full the field is.
        self.free_count = width * height
        self._free = array("H", range(width * height))
        self._slot = array("H", range(width * height))

    def neighbour(self, cell: int, heading: int) -> int:
        """The next cell that way, or NOWHERE beyond the edge."""
        width = self.width
        if heading == RIGHT:
            return cell + 1 if (cell + 1) % width else NOWHERE
        if heading == LEFT:
            return cell - 1 if cell % width else NOWHERE
        cell += width if heading == DOWN else -width
        return cell if 0 <= cell < len(self.cells) else NOWHERE

    def put(self, cell: int, thing: int) -> None:
        if self.cells[cell] == EMPTY:
            self.free_count -= 1
            last = self._free[self.free_count]
            slot = self._slot[last] = self._slot[cell]
            self._free[slot] = last
        self.cells[cell] = thing

    def vacate(self, cell: int) -> None:
        self.cells[cell] = EMPTY
        self._free[self.free_count] = cell
        self._slot[cell] = self.free_count
        self.free_count += 1

    def random_free_cell(self, dice: "Dice") -> int:
        return self._free[dice.below(self.free_count)] if self.free_count else NOWHERE
