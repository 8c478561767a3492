"""The pause, and the countdown that leads into play."""

from micropython import const

from snake import tunes
from snake.scenes import Scene
from snake.view.caption import NO_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.session import Session

_CHOICES = ("RESUME", "RESTART", "QUIT")
_CLOSED = const(-1)  # the choices are not shown yet
_COUNT_FROM = const(3)
_COUNT_MS = const(300)


class Pause(Scene):
    """The first push only opens the choices, so a stray flick before A still resumes."""

    word = "PAUSE"

    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._chosen = _CLOSED

    def enter(self) -> None:
        for snake in self.session.game.snakes:
            snake.forget_turns()  # so that play resumes as it is shown
        self._chosen = _CLOSED
        self.sound(tunes.PAUSE)
        self._set_caption()
        self.session.view.animate(0)

    def update(self, ms: int) -> str | None:
        self.age_ms += ms
        push = self.deck.stick.dx + self.deck.stick.dy
        if push:
            self._chosen = 0 if self._chosen == _CLOSED else (self._chosen + push) % len(_CHOICES)
            self.sound(tunes.CLICK)
            self._set_caption()
        self.session.view.animate(ms)
        if self.back_pressed():
            return self._leave("RESUME")
        chose = self._chosen > 0 and self.deck.a.pressed
        if chose or self.a_pressed() or self.session.pause_button.pressed:
            return self._leave(_CHOICES[max(0, self._chosen)])
        return None

    def _leave(self, choice: str) -> str:
        session = self.session
        if choice != "RESUME":
            session.enter_score()  # first, so that a power cut cannot lose both
        session.forget_paused()
        if choice == "RESTART":
            session.settings["mode"] = session.game.mode.name
            return self.start_game()
        return "countdown" if choice == "RESUME" else "title"

    def _set_caption(self) -> None:
        game = self.session.game
        number = NO_NUMBER if game.mode.rounds_to_win else game.score
        if self._chosen == _CLOSED:
            self.session.view.set_caption(number, self.word)
        else:
            self.session.view.set_caption(
                number, _CHOICES[self._chosen], self._chosen, len(_CHOICES)
            )


class Resume(Pause):
    """The pause, as it is offered at boot."""

    word = "GO ON?"


class Countdown(Scene):
    def update(self, ms: int) -> str | None:
        self.steer()
        if self.session.pause_button.pressed:
            return "pausing"
        if self.on_beat(ms, _COUNT_MS):
            number = _COUNT_FROM - self.age_ms // _COUNT_MS
            if number <= 0:
                return "play"
            self.session.view.set_caption(number)
            self.sound(tunes.COUNT)
        self.session.view.animate(ms)
        return None
