"""The title, where the mode is chosen."""

from micropython import const

from deck import WIDTH
from deck.text import SCROLL_MS, draw_line
from snake import actions, tunes
from snake.rules.modes import MODES
from snake.saves.scores import table_name
from snake.scenes import Scene, offer_game
from snake.view import AMBER, GREEN, RED
from snake.view.text import TOP_LINE, draw_dots

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_DEMO_AFTER_MS = const(15_000)
_ROW_MS = const(2500)
_NAME_MS = const(1500)
_HINT_MS = const(1500)
_MODES = [mode.name for mode in MODES]
_BEST = ""  # stands for the best score
_OWN = "^ OWN"
_HINTS = ("PRESS A", _BEST, "< MODE >", _OWN, "v MENU")
_CRAWLER = const(5)  # its length
_CROSSING = WIDTH + 3 * _CRAWLER  # in beats, until it comes again


class Title(Scene):
    """After a score has been signed, it begins with that row of the table."""

    asks_for_a = True

    def enter(self) -> None:
        self._browsing = False
        self._unsigned = self.store.scores.unsigned()
        self._row = None
        if not self._unsigned:
            self._row, self.session.signed_row = self.session.signed_row, None
        self._look_up_mode()

    def update(self, ms: int) -> "Request":
        deck = self.deck
        chosen = self.store.settings
        if self._unsigned:  # after RESTART or a power-off
            return "initials"
        if deck.a.pressed:
            return offer_game(self.store)
        if deck.stick.dy > 0:
            return "menu"
        if deck.stick.dy < 0:
            return actions.list_own
        if deck.stick.dx:
            chosen["mode"] = _MODES[(_MODES.index(chosen["mode"]) + deck.stick.dx) % len(_MODES)]
            self._browsing = True
            self._look_up_mode()
            self.sound(tunes.CLICK)
        if self._row and (deck.stick.dx or self.age_ms >= _ROW_MS):
            self._row = None
            self.restart_clock()
        if deck.touched:
            self.restart_clock()
        if self.on_beat(ms, SCROLL_MS):
            self.draw()
        return actions.start_demo if self.age_ms >= _DEMO_AFTER_MS else None

    def _look_up_mode(self) -> None:
        """Making a str is slow, so draw() makes none."""
        store, mode = self.store, self.store.mode()
        self._name = mode.name.upper()
        best = store.best_score(table_name(mode, store.settings["difficulty"]))
        self._goal = f"{self._name}: {mode.goal}" if mode.goal else self._name
        self._best = f"HI {best}" if best else "PRESS A"

    def draw(self) -> None:
        """The game's name gives way to the mode's, and then to its goal."""
        if self._row:
            self.show_lines(*self._row)
            return
        index = _MODES.index(self.store.settings["mode"])
        beat = self.age_ms // SCROLL_MS
        named_ms = beat * SCROLL_MS - (0 if self._browsing else _NAME_MS)
        if named_ms < 0:
            top = "SNAKE"
        elif named_ms < _NAME_MS:
            top = self._name
        else:
            top = self._goal
        hint = _HINTS[self.age_ms // _HINT_MS % len(_HINTS)]
        if hint == _OWN and (self.session.own_games or not self.session.own_levels):
            hint = "^ GAMES" if self.session.own_games else "PRESS A"
        self.show_lines("", hint or self._best)
        draw_line(self.canvas, top, TOP_LINE, GREEN, named_ms - _NAME_MS)
        draw_dots(self.canvas, index, len(_MODES))
        self._draw_crawler(beat % _CROSSING)

    def _draw_crawler(self, head: int) -> None:
        """A snake crosses the top row, and grows on the food that it meets."""
        food = WIDTH * 2 // 3
        length = _CRAWLER + max(0, min(_CRAWLER, head - food))
        if head < food:
            self.canvas.pixel(food, 0, RED)
        self.canvas.fill_rect(head - length, 0, length, 1, GREEN)
        self.canvas.pixel(head, 0, AMBER)
