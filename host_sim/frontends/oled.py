"""An OLED's own pixels, as a picture and as text."""

from functools import lru_cache

from PIL import Image, ImageOps

from host_sim.portable.hardware.board import Board
from host_sim.portable.panels.oled import PIXELS_HIGH, PIXELS_WIDE, OledModel

_LIT = "#eef6ff"
_DARK = "#07080a"
_BLANK_BRAILLE = 0x2800
# Where each bit of a braille character lies, from the lowest.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def pixels_of(board: Board) -> bytes:
    """A 0 or a 1 for each pixel, row by row. Empty if the board has LEDs."""
    return board.panel.pixels() if isinstance(board.panel, OledModel) else b""


def image(pixels: bytes, size: tuple[int, int]) -> Image.Image:
    levels = Image.frombytes("L", (PIXELS_WIDE, PIXELS_HIGH), pixels)
    levels = levels.point(lambda lit: 255 if lit else 0)
    # Averaged down from a whole multiple, so that at any size no pixel is wider than another.
    scale = -(-size[0] // PIXELS_WIDE)
    levels = levels.resize((PIXELS_WIDE * scale, PIXELS_HIGH * scale), Image.Resampling.NEAREST)
    return ImageOps.colorize(levels.resize(size, Image.Resampling.BOX), _DARK, _LIT)


@lru_cache(maxsize=1)
def braille(pixels: bytes) -> tuple[str, ...]:
    """Sixteen lines of 64 characters, with a dot for each pixel."""

    def character(left: int, top: int) -> str:
        dots = sum(
            pixels[(top + y) * PIXELS_WIDE + left + x] << bit for bit, (x, y) in enumerate(_DOTS)
        )
        return chr(_BLANK_BRAILLE + dots) if dots else " "

    return tuple(
        "".join(character(left, top) for left in range(0, PIXELS_WIDE, 2))
        for top in range(0, PIXELS_HIGH, 4)
    )


def can_encode_braille(encoding: str) -> bool:
    return bool(chr(_BLANK_BRAILLE).encode(encoding, "ignore"))
