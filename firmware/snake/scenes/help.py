"""The menu's pages of help."""

from deck.text import draw_text
from snake.rules.modes import MODES
from snake.rules.specials import KINDS
from snake.scenes.menu import Menu
from snake.view import AMBER, GREEN
from snake.view.specials import draw_halo
from snake.view.text import TOP_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class Help(Menu):
    """Here a row is a word and what it means. Down changes to the modes' goals, and back."""

    rows = (
        ("STICK", "STEERS. IN MENUS: < > CHOOSE, ^ GOES BACK. v SHOWS THE MODES"),
        ("A", "STARTS, PAUSES AND CHANGES A SETTING"),
        ("PAUSE", "< > FOR RESTART AND QUIT"),
        ("P2", "2ND STICK, OR Y B A X FOR ^ > v <. THEN THE STICK'S CLICK PAUSES"),
        ("FOOD", "BLINKS. 10 POINTS"),
    ) + tuple([(kind.name, kind.explanation) for kind in KINDS])

    def enter(self) -> None:
        self.rows = Help.rows

    def update(self, ms: int) -> "Request":
        if self.deck.stick.dy > 0:
            goals = tuple([(mode.name.upper(), mode.goal) for mode in MODES])
            self.rows = goals if self.rows is Help.rows else Help.rows
            self.page %= len(self.rows)
            self.restart_clock()
        return super().update(ms)

    def draw_row(self, word: str, key: str) -> None:
        canvas = self.canvas
        for kind in KINDS:
            if kind.name == word:  # its picture goes beside its name
                self.show_lines("", key)
                draw_text(canvas, word, 6, TOP_LINE, GREEN)
                draw_halo(canvas, kind, 2, TOP_LINE + 2, GREEN)
                canvas.pixel(2, TOP_LINE + 2, AMBER)
                return
        self.show_lines(word, key)

    def choose(self, key: str) -> "Request":
        self.page += 1
        return self.parent if self.page == len(self.rows) else None
