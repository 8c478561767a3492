"""Signing a score. It is saved already, and is offered for signing until that is done."""

from micropython import const

from snake import settings, tunes
from snake.saves.scores import LETTERS, MOST_LETTERS
from snake.scenes import Scene
from snake.view import AMBER, GREEN
from snake.view.text import draw_text, text_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_BEAT_MS = const(100)
_REPEAT_AFTER_MS = const(400)
_HEADING_MS = const(1500)
_LETTER_LINE = const(9)
_BLANK = " "
_CHOICES = LETTERS.replace("-", _BLANK + "-")
_LAST = MOST_LETTERS - 1
_NO_NAME = "---"


class Initials(Scene):
    """Up and down change a letter, and run on when held. A or right takes it; left goes back."""

    def enter(self) -> None:
        match, scores = self.match, self.store.scores
        entry = (match.table, match.game.score) if match else scores.unsigned()
        assert entry
        self._table, self._score = entry
        self._letters = list(scores.initials + _BLANK * MOST_LETTERS)[:MOST_LETTERS]
        self._at = 0
        self._edited = False
        self._just_typed = False

    def update(self, ms: int) -> "Request":
        stick = self.deck.stick
        if stick.dx or stick.dy:
            self.restart_clock()
            self._edited, self._just_typed = True, False
        beat = self.on_beat(ms, _BEAT_MS)
        if self._at <= _LAST:
            self._choose(stick.held_y if beat and self.age_ms >= _REPEAT_AFTER_MS else stick.dy)
        if self._at > _LAST:
            initials = "".join(self._letters).replace(_BLANK, "")
            self.store.sign_score(self._table, self._score, initials or _NO_NAME)
            return "title"
        if beat or self.deck.touched:
            self.draw()
        return None

    def _choose(self, turn: int) -> None:
        if turn:
            self._letters[self._at] = settings.after(self._letters[self._at], _CHOICES, turn)
            self.sound(tunes.CLICK)
        step = self.deck.stick.dx - self.back_pressed()
        self._at = max(0, min(self._at + step, _LAST))  # only A goes past the last
        if self.deck.a.pressed:
            self._take()

    def _take(self) -> None:
        if not self._just_typed:  # typing has moved on already
            self._at += 1
        self._edited, self._just_typed = True, False
        self.sound(tunes.CLICK)

    def type_letter(self, letter: str) -> None:
        if letter == "\n" or self._at > _LAST:
            self._at = MOST_LETTERS
        elif letter == " ":
            self._take()
        elif letter == "\b":
            self._begin_key()
            if self._letters[self._at] == _BLANK:
                self._at = max(0, self._at - 1)
            self._letters[self._at] = _BLANK
        elif len(letter) == 1 and letter in LETTERS:
            self._begin_key()
            self._letters[self._at] = letter
            if self._at < _LAST:  # the last letter waits for A
                self._at += 1
                self._just_typed = True

    def _begin_key(self) -> None:
        if not self._edited:  # typing replaces the last player's initials
            self._letters = [_BLANK] * MOST_LETTERS
        self._edited, self._just_typed = True, False
        self.sound(tunes.CLICK)

    def draw(self) -> None:
        canvas = self.canvas
        # Which score this is, since it may be from before a power-off.
        headings = ("INITIALS", self._table.split()[0].upper(), str(self._score))
        self.show_lines(headings[self.age_ms // _HEADING_MS % len(headings)], "")
        for index, letter in enumerate(self._letters):
            left = 6 + 7 * index
            chosen = index == self._at
            x = left + (5 - text_width(letter)) // 2
            draw_text(canvas, letter, x, _LETTER_LINE, AMBER if chosen else GREEN)
            if chosen:
                canvas.fill_rect(left, _LETTER_LINE + 6, 5, 1, AMBER)
