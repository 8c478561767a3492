"""The game in motion: it keeps the beat of the moves."""

from micropython import const

from snake import tunes
from snake.rules.game import ATE, CRASHED, WON
from snake.scenes import Scene

_SCORE_MS = const(700)
_STALL_MS = const(20)  # a move later than this starts a new beat, so the next is not hurried


class Play(Scene):
    def enter(self) -> None:
        self._score_ms = self._unanimated_ms = 0
        self.session.view.hide_caption()

    def update(self, ms: int) -> str | None:
        session = self.session
        self.steer()
        session.move_due_ms -= ms
        self._score_ms -= ms
        self._unanimated_ms += ms
        # On a slow panel, a frame that is only for show keeps clear of the moves. Too close, it
        # would delay one, or leave the stick unread for two frames on end.
        clear_ms = 2 * self.deck.panel.blocks_ms
        due_ms = session.move_due_ms
        if due_ms <= 0 or clear_ms <= due_ms <= session.game.period_ms - clear_ms:
            session.view.animate(self._unanimated_ms)
            self._unanimated_ms = 0
            if self._score_ms <= 0:
                self._score_ms = 0
                session.view.hide_caption()

        following = self._move() if due_ms <= 0 else None
        return following or ("pause" if self.deck.a.pressed else None)

    def _move(self) -> str | None:
        session = self.session
        game = session.game
        outcome = game.step()
        if outcome == CRASHED:
            return "gameover"
        session.view.draw_move()
        if outcome == WON:
            return "win"
        if outcome == ATE:
            self.deck.speaker.play(tunes.MEAL)
            session.view.show_caption(game.score)
            self._score_ms = _SCORE_MS

        if session.move_due_ms < -_STALL_MS:
            session.move_due_ms = 0
        session.move_due_ms += game.period_ms
        return None
