"""The pause, and the countdown that leads back into play."""

from micropython import const

from snake import tunes
from snake.scenes import Scene
from snake.view import AMBER, GREEN

_COUNT_FROM = const(3)
_COUNT_MS = const(300)


class Pause(Scene):
    def enter(self) -> None:
        self.session.game.snake.forget_turns()  # so that play resumes as it is shown
        self.session.view.show_caption(self.session.game.score, "PAUSE")

    def update(self, ms: int) -> str | None:
        self.session.view.animate(ms)
        if self.deck.a.pressed:
            self.session.view.flash_head(AMBER)
            return "countdown"
        if self.on_beat(ms, _COUNT_MS):  # or the head would be lost among the amber letters
            self.session.view.flash_head(GREEN if self.age_ms // _COUNT_MS & 1 else AMBER)
        return None


class Countdown(Scene):
    def update(self, ms: int) -> str | None:
        self.steer()
        self.session.view.animate(ms)
        if self.deck.a.pressed:
            return "pause"
        if self.on_beat(ms, _COUNT_MS):
            number = _COUNT_FROM - self.age_ms // _COUNT_MS
            if number <= 0:
                return "play"
            self.session.view.show_caption(number)
            self.deck.speaker.play(tunes.COUNT)
        return None
