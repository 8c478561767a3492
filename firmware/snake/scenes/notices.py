"""Two lines that stay for a while, or until a press."""

from micropython import const

from deck.text import SCROLL_MS
from snake import tunes
from snake.scenes import Scene
from snake.view import RED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

FAULT_MS = const(1500)


class Notice(Scene):
    lines = ("", "")
    color = RED
    tune: tuple[int, ...] = tunes.REFUSAL
    lasts_ms = 9000
    leads_to: "Request" = "title"

    def enter(self) -> None:
        self.sound(self.tune)

    def update(self, ms: int) -> "Request":
        if self.on_beat(ms, SCROLL_MS):
            self.draw()
        over = self.age_ms >= self.lasts_ms or self.deck.a.pressed or self.deck.b.pressed
        return self.leads_to if over else None

    def draw(self) -> None:
        self.show_lines(self.lines[0], self.lines[1], self.color)


class Fault(Notice):
    lines = ("ERROR", "SEE LOG")
    lasts_ms = FAULT_MS


class NoMemory(Fault):
    lines = ("OUT OF", "MEMORY")


class Problem(Notice):
    """A heading, and under it a cause that scrolls by."""

    heading = ""

    def explain(self, cause: str, next_scene: "Request") -> None:
        self.lines = (self.heading, cause)
        self.lasts_ms = FAULT_MS + 4 * SCROLL_MS * len(cause)  # a letter is about 4 pixels wide
        self.leads_to = next_scene


class NotSaved(Problem):
    heading = "NO SAVE"
