"""A closed track round a field, on which a snake of nearly any length can run for ever.

Even rows run right, odd rows left, and column 0 leads back up. The track cuts the top right corner,
so food that lies there is never eaten.
"""

from snake.rules.field import DOWN, FOOD, LEFT, RIGHT, UP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.game import Game


def track(width: int, height: int) -> bytearray:
    """The heading to take from each cell."""
    headings = bytearray(width * height)
    for cell in range(width * height):
        x, y = cell % width, cell // width
        if x == 0:
            headings[cell] = UP if y else RIGHT
        elif y % 2:
            headings[cell] = LEFT if x > 1 or y == height - 1 else DOWN
        else:
            headings[cell] = RIGHT if x < width - (1 if y else 2) else DOWN
    return headings


def lay_out(game: "Game", headings: bytearray, length: int) -> None:
    """Puts each snake on the track at that length, evenly spaced, and a food in the corner."""
    field = game.field
    game.clear()
    cell = 0
    for snake in game.snakes:
        for place in range(field.size // len(game.snakes) - 2):
            if place < length:
                snake.grow_into(field, cell)
            cell = field.neighbour(cell, headings[cell])
        snake.heading = headings[snake.segment(1)]
        snake.forget_turns()
    game.foods[0] = field.width - 1
    field.put(game.foods[0], FOOD)
