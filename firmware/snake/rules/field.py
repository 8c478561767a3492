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

# What a cell can hold. From WALL up, it is in the way.
EMPTY = const(0)
FOOD = const(1)
SPECIAL = const(2)
WALL = const(3)
BODY = const(4)  # plus the snake's number, 0 or 1
LAYER = const(2)  # added for each further segment in the same cell

NOWHERE = const(-1)
_NO_FOOD = const(0xFFFF)  # in place of a slot


def heading_of(dx: int, dy: int) -> int:
    if dx:
        return RIGHT if dx > 0 else LEFT
    return DOWN if dy > 0 else UP


class Grid:
    """A field's shape, which takes next to no memory."""

    def __init__(self, width: int, height: int, wraps: bool) -> None:
        self.width = width
        self.height = height
        self.wraps = wraps
        self.size = width * height

    def neighbour(self, cell: int, heading: int) -> int:
        """The next cell that way, or NOWHERE beyond an edge."""
        width = self.width
        if heading == RIGHT:
            if (cell + 1) % width:
                return cell + 1
            beyond = cell + 1 - width
        elif heading == LEFT:
            if cell % width:
                return cell - 1
            beyond = cell - 1 + width
        else:
            cell += width if heading == DOWN else -width
            if 0 <= cell < self.size:
                return cell
            beyond = cell % self.size
        return beyond if self.wraps else NOWHERE


class Field(Grid):
    def __init__(self, width: int, height: int, wraps: bool) -> None:
        super().__init__(width, height, wraps)
        self.room = self.size  # the cells where food may ever appear
        self.cells = bytearray(self.size)
        # The first free_count entries of _free are where food may appear now, and _slot says where
        # each stands. So taking, freeing and drawing a cell cost the same on any field.
        self.free_count = self.size
        self._free = array("H", range(self.size))
        self._slot = array("H", range(self.size))

    def put(self, cell: int, thing: int) -> None:
        """A body that is put on a body lies on top of it."""
        cells = self.cells
        there = cells[cell]
        if there >= BODY:
            thing += (there & ~1) - BODY + LAYER  # the layers so far, without their owner's bit
        elif there == EMPTY:
            slot = self._slot[cell]
            if slot != _NO_FOOD:
                self.free_count -= 1  # the last free cell moves into this one's slot
                last = self._free[slot] = self._free[self.free_count]
                self._slot[last] = slot
        cells[cell] = thing

    def vacate(self, cell: int) -> None:
        cells = self.cells
        if cells[cell] >= BODY + LAYER:
            cells[cell] -= LAYER
            return
        cells[cell] = EMPTY
        if self._slot[cell] != _NO_FOOD:
            slot = self._slot[cell] = self.free_count
            self._free[slot] = cell
            self.free_count = slot + 1

    def exclude_from_food(self, cell: int, thing: int) -> None:
        """Turns an empty cell into a WALL, or an EMPTY one where nothing ever appears."""
        self.put(cell, thing)
        self._slot[cell] = _NO_FOOD
        self.room -= 1

    def scatter(self, thing: int, dice: "Dice") -> int:
        """Puts a thing on any free cell, each as likely. Returns the cell, or NOWHERE."""
        if not self.free_count:
            return NOWHERE
        cell = self._free[dice.below(self.free_count)]
        self.put(cell, thing)
        return cell
