"""How a game ends: a last look at the field, the verdict, then the score."""

from micropython import const

from snake import tunes
from snake.scenes import Scene
from snake.view import AMBER, GREEN, OFF, RED
from snake.view.text import BOTTOM_LINE, TOP_LINE, centre_number, centre_text

_RETRY_MS = const(600)  # a press that was meant for the game must not start the next one
_BEAT_MS = const(100)
_VERDICT_AT_MS = const(800)
_SCORE_AT_MS = const(2000)


class GameOver(Scene):
    tune: tuple[int, ...] = tunes.CRASH
    verdict = ("GAME", "OVER")
    color = RED

    def enter(self) -> None:
        self.session.view.hide_caption()
        self.deck.speaker.play(self.tune)

    def update(self, ms: int) -> str | None:
        if self.on_beat(ms, _BEAT_MS):
            self._draw()
        return self.start_game() if self.deck.a.pressed and self.age_ms >= _RETRY_MS else None

    def _draw(self) -> None:
        if self.age_ms < _VERDICT_AT_MS:
            self.session.view.flash_head(OFF if self.age_ms // _BEAT_MS & 1 else self.color)
            return
        self.canvas.fill(OFF)
        if self.age_ms < _SCORE_AT_MS:
            centre_text(self.canvas, self.verdict[0], TOP_LINE, self.color)
            centre_text(self.canvas, self.verdict[1], BOTTOM_LINE, self.color)
        else:
            centre_number(self.canvas, self.session.game.score, TOP_LINE, GREEN)
            centre_text(self.canvas, "PRESS A", BOTTOM_LINE, AMBER)


class Win(GameOver):
    tune = tunes.WIN
    verdict = ("YOU", "WIN!")
    color = AMBER
