"""Chooses a heading from what the field shows. Headings are 0 to 3, clockwise from up."""

from functools import cache

UP, RIGHT, DOWN, LEFT = range(4)
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
PUSHES = [(100 * x, 100 * y) for x, y in _STEPS]
_EDIBLE = (1, 2)
_IN_THE_WAY = 3


@cache
def _neighbours(size, width, wraps):
    height = size // width
    return [
        [
            (heading, (y + dy) % height * width + (x + dx) % width)
            for heading, (dx, dy) in enumerate(_STEPS)
            if wraps or (0 <= x + dx < width and 0 <= y + dy < height)
        ]
        for y in range(height)
        for x in range(width)
    ]


def towards_food(field, snake):
    """The first step of a shortest path; failing that, any that is safe."""
    head, heading = field.snakes[snake]
    cells = bytearray(field.cells)
    neighbours = _neighbours(len(cells), field.width, field.wraps)
    queue = [(way, cell) for way, cell in neighbours[head] if cells[cell] < _IN_THE_WAY]
    for first, cell in queue:
        if field.cells[cell] in _EDIBLE:
            return first
        for _, beyond in neighbours[cell]:
            if cells[beyond] < _IN_THE_WAY:
                cells[beyond] = _IN_THE_WAY
                queue.append((first, beyond))
    return queue[0][0] if queue else heading


def round_the_field(field, snake):
    """Follows a cycle through every cell, and so fills a field of even height."""
    head, _ = field.snakes[snake]
    y, x = divmod(head, field.width)
    if x == field.width - 1:
        return UP if y else LEFT
    if y % 2 == 0:
        return LEFT if x else DOWN
    bottom = y == len(field.cells) // field.width - 1
    return RIGHT if bottom or x < field.width - 2 else DOWN
