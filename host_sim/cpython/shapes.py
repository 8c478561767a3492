"""Which pixels MicroPython's `framebuf` lights for a line, an ellipse and a polygon."""

from collections.abc import Iterator

Point = tuple[int, int]
Run = tuple[int, int, int]  # pixels in a row: the leftmost's x and y, and how many


def line(x1: int, y1: int, x2: int, y2: int) -> Iterator[Run]:
    """A pixel for each step along the longer axis. A tie rounds away from the start."""
    steps = max(abs(x2 - x1), abs(y2 - y1), 1)

    def along(start: int, end: int, step: int) -> int:
        distance = (2 * abs(end - start) * step + steps) // (2 * steps)
        return start + distance if end > start else start - distance

    return ((along(x1, x2, step), along(y1, y2, step), 1) for step in range(steps + 1))


def ellipse(x: int, y: int, across: int, down: int, filled: bool, quadrants: int) -> Iterator[Run]:
    """The bits of `quadrants` go anticlockwise from the top right."""
    quarter = [(0, 0)]
    if across or down:
        quarter = [*_arc(across, down), *((dx, dy) for dy, dx in _arc(down, across))]
    for bit, (right, below) in enumerate(((1, -1), (-1, -1), (-1, 1), (1, 1))):
        if quadrants >> bit & 1:
            for dx, dy in quarter:
                if filled:
                    yield (x if right > 0 else x - dx), y + below * dy, dx + 1
                else:
                    yield x + right * dx, y + below * dy, 1


def _arc(a: int, b: int) -> Iterator[Point]:
    """From (a, 0) to where the slope is 45 degrees, keeping to the x with the smaller error."""
    x, y = a, 0
    while b * b * x >= a * a * y:
        yield x, y
        y += 1
        error, error_inside = ((b * at) ** 2 + (a * y) ** 2 - (a * b) ** 2 for at in (x, x - 1))
        if error + error_inside > 0:
            x -= 1


def polygon(corners: list[Point], filled: bool) -> Iterator[Run]:
    edges = [(*corner, *corners[index - 1]) for index, corner in enumerate(corners)]
    if not filled:
        for edge in edges:
            yield from line(*edge)
        return
    crossings: dict[int, list[int]] = {}
    for x1, y1, x2, y2 in edges:
        # An edge stops short of its lowest row, or a corner would be crossed twice.
        for y in range(min(y1, y2), max(y1, y2)):
            in_32nds = 32 * x1 + int(32 * (x2 - x1) * (y - y1) / (y2 - y1))
            crossings.setdefault(y, []).append(int((in_32nds + 16) / 32))
        if y1 == y2:
            yield min(x1, x2), y1, abs(x2 - x1) + 1
        else:
            yield (x1, y1, 1) if y1 > y2 else (x2, y2, 1)
    for y, columns in crossings.items():
        columns.sort()
        for left, right in zip(columns[::2], columns[1::2], strict=True):
            yield left, y, right - left + 1
