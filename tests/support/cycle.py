"""A route through every cell of a field, which fills it without any cleverness."""

from snake.rules.field import DOWN, LEFT, RIGHT, UP


def cycle_heading(cell, width, height):
    """Even rows run right, odd rows left, and column 0 leads back up."""
    x, y = cell % width, cell // width
    if x == 0:
        return UP if y else RIGHT
    if y % 2 == 0:
        return RIGHT if x < width - 1 else DOWN
    return LEFT if x > 1 or y == height - 1 else DOWN
