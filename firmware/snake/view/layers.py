"""The picture of a game, in three layers: walls, then a caption, then snakes and food on top."""

from framebuf import GS2_HMSB, FrameBuffer
from micropython import const

from deck import HEIGHT, WIDTH
from snake.rules.field import DOWN, NOWHERE, RIGHT, WALL
from snake.view import OFF, RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.field import Field

OWN_COLOR = const(4)  # in a sprite: whatever colour the cell has
SOLID = bytes([OWN_COLOR] * 4)
# For each heading, which pixel of a sprite that looks right goes to each corner.
_ROTATED = (b"\1\3\0\2", b"\0\1\2\3", b"\2\0\3\1", b"\1\0\3\2")


def rotations(sprite: bytes) -> list[bytes]:
    """A sprite that looks right, for each heading."""
    return [bytes([sprite[corner] for corner in corners]) for corners in _ROTATED]


def _new_layer() -> FrameBuffer:
    return FrameBuffer(bytearray(WIDTH * HEIGHT // 4), WIDTH, HEIGHT, GS2_HMSB)


class Layers:
    """Cells are painted on the canvas as well, so without a caption no layer is redrawn."""

    def __init__(self, canvas: FrameBuffer) -> None:
        self.canvas = canvas
        self.walls = _new_layer()
        self.actors = _new_layer()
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

    def paint(self, cell: int, color: int, sprite: bytes = SOLID) -> None:
        if self.scale > 1:
            self._paint_sprite(cell, color, sprite)
        elif cell >= 0:  # not NOWHERE
            x = self.left + cell % self._columns
            y = self.top + cell // self._columns
            self.actors.pixel(x, y, color)
            self.canvas.pixel(x, y, color)

    def _paint_sprite(self, cell: int, color: int, sprite: bytes) -> None:
        if cell < 0:
            return
        left = self.x_of(cell)
        top = self.y_of(cell)
        if color == OFF or sprite == SOLID:
            self.actors.fill_rect(left, top, 2, 2, color)
            self.canvas.fill_rect(left, top, 2, 2, color)
            return
        for corner in range(4):
            shade = sprite[corner]
            if shade == OWN_COLOR:
                shade = color
            self.actors.pixel(left + (corner & 1), top + (corner >> 1), shade)
            self.canvas.pixel(left + (corner & 1), top + (corner >> 1), shade)

    def draw_walls(self) -> None:
        """Starts the canvas afresh. A caption is drawn between this and draw_actors()."""
        self.canvas.blit(self.walls, 0, 0)

    def cover(self, cell: int, color: int) -> None:
        """Fills one cell of the canvas, and of no layer, so that the next frame undoes it."""
        if cell >= 0:  # not NOWHERE
            scale = self.scale
            x = self.left + cell % self._columns * scale
            self.canvas.fill_rect(x, self.top + cell // self._columns * scale, scale, scale, color)

    def mark_obstacle(self, cell: int, heading: int) -> None:
        """Shows what was hit. A wall or a border goes dark, and the panel's bare edge lights up."""
        left, right = self.left, self.right
        top, bottom = self.top, self.bottom
        if cell != NOWHERE:
            self.cover(cell, OFF)
        elif heading & 1:  # left or right
            x = min(WIDTH - 1, right + 1) if heading == RIGHT else max(0, left - 1)
            self.canvas.fill_rect(x, top, 1, bottom + 1 - top, OFF if left else RED)
        else:
            y = min(HEIGHT - 1, bottom + 1) if heading == DOWN else max(0, top - 1)
            self.canvas.fill_rect(left, y, right + 1 - left, 1, OFF if top else RED)

    def draw_actors(self, captioned: bool) -> None:
        self.captioned = captioned
        self.canvas.blit(self.actors, 0, 0, OFF)
