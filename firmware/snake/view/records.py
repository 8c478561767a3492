"""What the screens of wins and best scores share. It is loaded only with them."""

from deck import HEIGHT, WIDTH
from snake.view import GREEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from framebuf import FrameBuffer


def table_row(place: int, score: int, initials: str) -> tuple[str, str]:
    """The two lines for an entry in a table of scores, whose places count from 0."""
    return f"{place + 1}. {initials or '?'}", str(score)


def draw_lights(canvas: "FrameBuffer", age_ms: int, bottom: bool = True) -> None:
    """Lights that chase round a celebration."""
    for x in range(age_ms // 100 % 4, WIDTH, 4):
        canvas.pixel(x, 0, GREEN)
        if bottom:
            canvas.pixel(WIDTH - 1 - x, HEIGHT - 1, GREEN)
