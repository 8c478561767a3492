"""The pause, and the countdown that leads back into play."""

from micropython import const

from snake import tunes
from snake.scenes import Scene

_COUNT_FROM = const(3)
_COUNT_MS = const(300)


class Pause(Scene):
    def enter(self) -> None:
        self.session.view.show_caption(self.session.game.score, "PAUSE")

    def update(self, ms: int) -> str | None:
        self.session.view.animate(ms)
        return "countdown" if self.deck.a.pressed else None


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
