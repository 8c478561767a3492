"""Signing a score. It is saved already, under the initials that are offered here."""

from micropython import const

from snake import settings, tunes
from snake.saves.scores import LETTERS
from snake.scenes import Scene
from snake.view import AMBER, GREEN, OFF
from snake.view.text import centre_text, draw_text, text_width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_BEAT_MS = const(100)
_REPEAT_AFTER_MS = const(400)
_LETTER_LINE = const(8)


class Initials(Scene):
    """Up and down change a letter, and run on when held. A or right takes it; left goes back."""

    def enter(self) -> None:
        self._letters = list(self.store.scores.initials)
        self._at = 0

    def update(self, ms: int) -> "Request":
        stick = self.deck.stick
        if stick.dx or stick.dy:
            self.restart_clock()
        beat = self.on_beat(ms, _BEAT_MS)
        turn = stick.held_y if beat and self.age_ms >= _REPEAT_AFTER_MS else stick.dy
        if turn:
            self._letters[self._at] = settings.after(self._letters[self._at], LETTERS, turn)
        at = min(self._at + stick.dx, len(self._letters) - 1)  # only A goes past the last
        if self.back_pressed():
            at -= 1
        self._at = max(0, at)
        if self.deck.a.pressed:
            self._at += 1
        if turn or self.deck.a.pressed:
            self.sound(tunes.CLICK)
        if self._at == len(self._letters):
            self.keep_input()
            return "title"
        if beat or self.deck.touched:
            self.draw()
        return None

    def keep_input(self) -> None:
        self.store.sign_score(self.match, "".join(self._letters))

    def type_letter(self, letter: str) -> None:
        """Takes it and moves on. The last letter waits for A."""
        if len(letter) == 1 and letter in LETTERS:
            self._letters[self._at] = letter
            self._at = min(self._at + 1, len(self._letters) - 1)
            self.sound(tunes.CLICK)

    def draw(self) -> None:
        canvas = self.canvas
        canvas.fill(OFF)
        centre_text(canvas, "INITIALS", 1, GREEN)
        for index, letter in enumerate(self._letters):
            left = 6 + 7 * index
            chosen = index == self._at
            x = left + (5 - text_width(letter)) // 2
            draw_text(canvas, letter, x, _LETTER_LINE, AMBER if chosen else GREEN)
            if chosen:
                canvas.fill_rect(left, _LETTER_LINE + 6, 5, 1, AMBER)
