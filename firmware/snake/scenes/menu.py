"""What all menus share: a row to a page. Left and right turn the page, and up goes back."""

from deck.text import SCROLL_MS
from snake import tunes
from snake.scenes import Scene
from snake.view.text import draw_dots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class Menu(Scene):
    """A row is a word and a key. Each menu says how a row is drawn, and what A does with it."""

    rows: "tuple[tuple[str, str], ...]" = ()
    parent = "menu"
    page = 0

    def update(self, ms: int) -> "Request":
        stick = self.deck.stick
        request: Request = self.parent if stick.dy < 0 or self.deck.b.pressed else None
        if stick.dx:
            self.page = (self.page + stick.dx) % len(self.rows)
        if self.deck.a.pressed:
            request = self.choose(self.rows[self.page][1])
        if stick.dx or self.deck.a.pressed:
            self.sound(tunes.CLICK)
            self.restart_clock()
        if request == self.parent:
            self.page = 0
        if not request and self.on_beat(ms, SCROLL_MS):
            self.draw()
        return request

    def draw(self) -> None:
        word, key = self.rows[self.page]
        self.draw_row(word, key)
        draw_dots(self.canvas, self.page, len(self.rows))

    def draw_row(self, word: str, key: str) -> None:
        raise NotImplementedError

    def choose(self, key: str) -> "Request":
        raise NotImplementedError
