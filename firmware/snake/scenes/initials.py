"""Signing a score. It is saved already, and is offered for signing until the player answers."""

from micropython import const

from deck.text import draw_text, text_width
from snake import settings, tunes
from snake.saves.scores import LETTERS, MOST_LETTERS
from snake.scenes import Scene
from snake.view import AMBER, GREEN
from snake.view.records import draw_lights, table_row
from snake.view.text import BOTTOM_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_BEAT_MS = const(100)
_REPEAT_AFTER_MS = const(400)
_HEADING_MS = const(1000)
_BLANK = " "
_CHOICES = LETTERS.replace("-", _BLANK + "-")
_SKIP = const(-1)  # the cursor's place to the left of the first letter
_LAST = MOST_LETTERS - 1


class Initials(Scene):
    """Up and down change a letter, and run on when held. A or right takes it; left goes back."""

    def enter(self) -> None:
        match, scores = self.match, self.store.scores
        entry = (match.table, match.game.score) if match else scores.unsigned()
        assert entry
        self._table, self._score = entry
        # A score from an earlier game may be anyone's, so it is offered nobody's initials.
        offered = scores.initials if match else ""
        self._letters = list(offered + _BLANK * MOST_LETTERS)[:MOST_LETTERS]
        self._cursor = 0
        self._edited = False
        self._just_typed = False
        self._held = 0  # up or down, if that push began on this screen

        self._is_best = bool(match) and self.store.is_new_best(match)
        self._headings: tuple[str, ...] = (
            str(self._score),
            self._table.split()[0].upper(),
            "NAME?",
        )
        if self._is_best:
            self._headings = (self._headings[0], "BEST!") + self._headings[1:]
            self.sound(tunes.RECORD)

    def update(self, ms: int) -> "Request":
        stick = self.deck.stick
        if stick.dx or stick.dy:
            self.restart_clock()
            self._edited, self._just_typed = True, False
        if stick.dy or not stick.held_y:
            self._held = stick.dy
        beat = self.on_beat(ms, _BEAT_MS)
        if self._cursor <= _LAST:
            self._choose(self._held if beat and self.age_ms >= _REPEAT_AFTER_MS else stick.dy)
        if self._cursor > _LAST:
            initials = "".join(self._letters).replace(_BLANK, "")
            place = self.store.sign_score(self._table, self._score, initials)
            if initials and place is not None:
                self.session.signed_row = table_row(place, self._score, initials)
            return "title"
        if beat or self.deck.touched:
            self.draw()
        return None

    def _choose(self, turn: int) -> None:
        cursor = self._cursor
        if turn and cursor != _SKIP:
            self._letters[cursor] = settings.after(self._letters[cursor], _CHOICES, turn)
            self.sound(tunes.CLICK)
        step = self.deck.stick.dx - self.deck.b.pressed
        self._cursor = max(_SKIP, min(cursor + step, _LAST))  # only A goes past the last
        if self.deck.a.pressed:
            self._take()

    def _take(self) -> None:
        if self._cursor == _SKIP:
            self._finish()
        elif not self._just_typed:  # typing has moved on already
            self._cursor += 1
        self._edited, self._just_typed = True, False
        self.sound(tunes.CLICK)

    def _finish(self) -> None:
        if self._cursor == _SKIP:
            self._letters.clear()
        self._cursor = MOST_LETTERS

    def type_letter(self, letter: str) -> None:
        if letter == "\n" or self._cursor > _LAST:
            self._finish()
        elif letter == " ":
            self._take()
        elif letter == "\b":
            self._begin_key()
            if self._letters[self._cursor] == _BLANK:
                self._cursor = max(0, self._cursor - 1)
            self._letters[self._cursor] = _BLANK
        elif len(letter) == 1 and letter in LETTERS:
            self._begin_key()
            self._letters[self._cursor] = letter
            if self._cursor < _LAST:  # the last letter waits for A
                self._cursor += 1
                self._just_typed = True

    def _begin_key(self) -> None:
        if not self._edited or self._cursor == _SKIP:  # typing replaces what was offered
            self._letters = [_BLANK] * MOST_LETTERS
            self._cursor = 0
        self._edited, self._just_typed = True, False
        self.sound(tunes.CLICK)

    def draw(self) -> None:
        canvas = self.canvas
        heading = self._headings[self.age_ms // _HEADING_MS % len(self._headings)]
        if self._cursor == _SKIP:
            self.show_lines(heading, "SKIP? >")
            return
        self.show_lines(heading, "")
        if self._is_best:
            draw_lights(canvas, self.age_ms, bottom=False)
        for index, letter in enumerate(self._letters):
            left = 6 + 7 * index
            color = AMBER if index == self._cursor else GREEN
            draw_text(canvas, letter, left + (5 - text_width(letter)) // 2, BOTTOM_LINE, color)
            if index == self._cursor:
                canvas.fill_rect(left, BOTTOM_LINE + 6, 5, 1, AMBER)
            elif letter == _BLANK:
                canvas.pixel(left + 2, BOTTOM_LINE + 6, GREEN)
        draw_text(canvas, "<", 0, BOTTOM_LINE, GREEN)
