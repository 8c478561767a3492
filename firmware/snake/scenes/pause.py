"""What leads into play: the pause and the countdown."""

from micropython import const

from snake import actions, tunes
from snake.scenes import Scene
from snake.view.caption import NO_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_CHOICES = ("RESUME", "RESTART", "QUIT")
_PLAYERS = (("CPU", "CPU"), ("YOU", "CPU"), ("P1", "P2"))  # by the number of humans
_CLOSED = const(-1)  # the choices are not shown yet
_COUNT_FROM = const(3)
_COUNT_MS = const(300)


class Pause(Scene):
    """The first push only opens the choices, so a stray flick before A still resumes."""

    word = "PAUSE"

    def enter(self) -> None:
        for snake in self.match.game.snakes:
            snake.forget_turns()  # so that play resumes as it is shown
        self._chosen = _CLOSED
        self.sound(tunes.PAUSE)
        self._set_caption()
        self.match.view.animate(0)

    def update(self, ms: int) -> "Request":
        self.age_ms += ms
        push = self.deck.stick.dx + self.deck.stick.dy
        if push:
            self._chosen = 0 if self._chosen == _CLOSED else (self._chosen + push) % len(_CHOICES)
            self.sound(tunes.CLICK)
            self._set_caption()
        self.match.view.animate(ms)
        if self.deck.b.pressed:
            return self._leave("RESUME")
        if self.deck.a.pressed or self.match.pause_button.pressed:
            return self._leave(_CHOICES[max(0, self._chosen)])
        return None

    def _leave(self, choice: str) -> "Request":
        match = self.match
        if choice == "RESUME":
            match.paused = False
            return "countdown"
        if choice == "RESTART":
            return actions.restart
        self.store.end_match(match)
        return "title" if match.rank is None else "initials"

    def _set_caption(self) -> None:
        game = self.match.game
        number = NO_NUMBER if game.mode.rounds_to_win else game.score
        if self._chosen == _CLOSED:
            self.match.view.set_caption(number, self.word)
            if game.maze:  # in place of the score, which shows with the choices
                self.match.view.caption.corners = (f"EAT {game.meals_left()}", f"*{game.lives}")
        else:
            self.match.view.set_caption(number, _CHOICES[self._chosen], self._chosen, len(_CHOICES))


class Resume(Pause):
    """The pause, as it is offered at boot."""

    word = "GO ON?"


class Countdown(Scene):
    def enter(self) -> None:
        self.match.counted_in = True

    def update(self, ms: int) -> "Request":
        self.match.steer()
        if self.match.pause_button.pressed:
            return actions.pause
        if self.on_beat(ms, _COUNT_MS):
            number = _COUNT_FROM - self.age_ms // _COUNT_MS
            if number <= 0:
                return "play"
            self.match.view.set_caption(number)
            self.sound(tunes.COUNT)
        self.match.view.animate(ms)
        if self.match.game.mode.snakes == 2:
            for snake in self.match.game.snakes:
                self.match.view.draw_label(snake, _PLAYERS[self.match.humans][snake.number])
        return None
