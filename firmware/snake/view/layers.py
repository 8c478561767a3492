"""The picture of a game, in three layers: walls, then a caption, then snakes and food on top."""

from framebuf import GS2_HMSB, FrameBuffer
from micropython import const

from snake.rules.field import RIGHT, WALL
from snake.view import HEIGHT, OFF, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.field import Field

OWN_COLOR = const(4)  # in a sprite: whatever colour the cell has
SOLID = bytes([OWN_COLOR] * 4)
# For each heading, which pixel of a sprite that looks right goes to each corner.
_TURNED = (b"\1\3\0\2", b"\0\1\2\3", b"\2\0\3\1", b"\1\0\3\2")


def _new_layer() -> FrameBuffer:
    return FrameBuffer(bytearray(WIDTH * HEIGHT // 4), WIDTH, HEIGHT, GS2_HMSB)


class Layers:
    """Without a caption, cells go straight to the canvas as well, and nothing is composed."""

    def __init__(self, canvas: FrameBuffer) -> None:
        self.canvas = canvas
        self.walls = _new_layer()
        self._caption = _new_layer()
        self._actors = _new_layer()
        self.captioned = False

    def lay_out(self, field: "Field", cell_pixels: int, pattern: bytes) -> None:
        """Centres the field, and draws its walls and, where there is room, its border."""
        self._columns = field.width
        self.scale = cell_pixels
        self.left = (WIDTH - field.width * cell_pixels) // 2
        self.top = (HEIGHT - field.height * cell_pixels) // 2
        self.right = WIDTH - 1 - self.left
        self.bottom = HEIGHT - 1 - self.top
        self.walls.fill(OFF)
        self.wall_color = OFF  # so long as there is no wall
        for y in range(max(0, self.top - 1), min(HEIGHT, self.bottom + 2)):
            for x in range(max(0, self.left - 1), min(WIDTH, self.right + 2)):
                if self.left <= x <= self.right and self.top <= y <= self.bottom:
                    row, column = (y - self.top) // cell_pixels, (x - self.left) // cell_pixels
                    lit = field.cells[row * field.width + column] == WALL
                else:
                    lit = not field.wraps or (x + y) % 2 == 0  # a dotted border can be crossed
                if lit:
                    self.wall_color = pattern[0]
                    self.walls.pixel(x, y, pattern[(x + y) % len(pattern)])

    def x_of(self, cell: int) -> int:
        return self.left + cell % self._columns * self.scale

    def y_of(self, cell: int) -> int:
        return self.top + cell // self._columns * self.scale

    def clear_actors(self) -> None:
        self._actors.fill(OFF)

    def paint(self, cell: int, color: int, sprite: bytes = SOLID, heading: int = RIGHT) -> None:
        if cell < 0:  # NOWHERE
            return
        scale = self.scale
        x = self.left + cell % self._columns * scale
        y = self.top + cell // self._columns * scale
        if scale == 1:
            self._actors.pixel(x, y, color)
            self.canvas.pixel(x, y, color)
            return
        corner = 0
        for source in _TURNED[heading]:
            shade = color if color == OFF or sprite[source] == OWN_COLOR else sprite[source]
            self._actors.pixel(x + (corner & 1), y + (corner >> 1), shade)
            self.canvas.pixel(x + (corner & 1), y + (corner >> 1), shade)
            corner += 1

    def new_caption(self) -> FrameBuffer:
        """Returns the layer to draw on. It holds the walls, so a caption may blank them."""
        self._caption.blit(self.walls, 0, 0)
        return self._caption

    def compose(self, captioned: bool) -> None:
        self.captioned = captioned
        self.canvas.blit(self._caption if captioned else self.walls, 0, 0)
        self.canvas.blit(self._actors, 0, 0, OFF)
