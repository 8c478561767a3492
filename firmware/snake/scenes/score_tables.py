"""The menu's pages of best scores."""

from micropython import const

from snake.scenes.menu import Menu
from snake.view.records import table_row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_ENTRY_MS = const(1200)
_CLEAR = ("CLEAR", "clear_scores")


class ScoreTables(Menu):
    """A page for each table. It shows its name and then its entries, one after another."""

    def enter(self) -> None:
        names = self.store.scores.names()
        pages = [(name, "") for name in names]
        pages.append(_CLEAR if names else ("NONE", "menu"))
        self.rows = tuple(pages)
        self.page = self._skipped = 0

    def draw_row(self, word: str, key: str) -> None:
        if key:
            self.show_lines(word, "ALL?" if key == _CLEAR[1] else "YET")
            return
        if self.deck.stick.dx:
            self._skipped = 0
        table = self.store.scores.table(word)
        place = (self.age_ms // _ENTRY_MS + self._skipped) % (len(table) + 1)
        if place:
            score, initials = table[place - 1]
            self.show_lines(*table_row(place - 1, score, initials))
        else:
            mode, difficulty = word.upper().split()
            self.show_lines(mode, difficulty)

    def choose(self, key: str) -> "Request":
        self._skipped += self.age_ms // _ENTRY_MS + 1
        return key or None


class ClearScores(Menu):
    rows = (("NO", "scores"), ("YES", ""))
    parent = "scores"

    def draw_row(self, word: str, key: str) -> None:
        self.show_lines("SURE?", f"< {word} >")

    def choose(self, key: str) -> "Request":
        if not key:
            self.store.clear_scores()
        return self.parent
