"""A frame: what the LEDs show, as one colour a byte, row by row from the top left."""

WIDTH = 32
HEIGHT = 16
OFF = 0
RED = 1
GREEN = 2
AMBER = RED | GREEN

_SYMBOLS = ".#*@"


def as_text(frame: bytes) -> str:
    """Sixteen lines of `.` off, `#` red, `*` green and `@` amber."""
    symbols = "".join([_SYMBOLS[color] for color in frame])
    return "\n".join([symbols[at : at + WIDTH] for at in range(0, len(symbols), WIDTH)])
