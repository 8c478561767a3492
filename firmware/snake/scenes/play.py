"""The game in motion: it keeps the beat of the moves."""

from micropython import const

from snake import actions, tunes
from snake.rules.field import NOWHERE
from snake.rules.game import ATE_SPECIAL, FILLED, GAME_OVER, PASSED, ROUND_OVER, SPARED
from snake.scenes import Scene
from snake.view.caption import NO_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request
    from snake.session import Session

_SCORE_MS = const(700)
_NEW_BEST_MS = const(1400)
_STALL_MS = const(20)  # a move later than this restarts the timer, so the next is not hurried
_ENDINGS: "dict[int, Request]" = {
    ROUND_OVER: "round",
    GAME_OVER: "gameover",
    PASSED: actions.pass_level,
    FILLED: "win",
}


class Play(Scene):
    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._score_ms = self._unanimated_ms = 0
        self._has_eaten = False

    def enter(self) -> None:
        self._unanimated_ms = 0
        self._has_eaten = False
        self._set_score(after_meal=False)
        self.match.view.animate(0)
        if not self.match.counted_in:
            self.sound(tunes.START)

    def update(self, ms: int) -> "Request":
        match = self.match
        if self.deck.touched:
            match.steer()
        if self._score_ms > 0:
            self._score_ms -= ms
            if self._score_ms <= 0:
                self._set_score(after_meal=False)

        due_ms = match.move_due_ms = match.move_due_ms - ms
        ms += self._unanimated_ms
        self._unanimated_ms = 0
        if due_ms <= 0:
            match.view.age(ms)
            outcome = self._move()
            if outcome >= ROUND_OVER:
                match.round_over = outcome == ROUND_OVER
                return _ENDINGS[outcome]
        else:
            if self._has_eaten:  # a pass later, since a move with a meal is the slowest pass
                self._show_meal()
            elif match.pilots:  # a loop here would put this call's frame on the heap, which is slow
                match.think()
            # On a slow panel, skip animation frames near a move. They would delay it, or leave
            # the stick unread for two frames in a row.
            clear_ms = 2 * self.deck.panel.blocks_ms
            if not clear_ms or clear_ms <= due_ms <= match.game.period_ms - clear_ms:
                match.view.animate(ms)
            else:
                self._unanimated_ms = ms
        return actions.pause if match.pause_button.pressed else None

    def _move(self) -> int:
        match = self.match
        game = match.game
        for pilot in match.pilots:
            pilot.steer()
        specials = game.specials
        had_special = specials and specials.cell != NOWHERE
        outcome = game.step()
        if outcome == SPARED:
            self.sound(tunes.WARNING)
        elif outcome != ROUND_OVER and outcome != GAME_OVER:
            if specials and outcome == ATE_SPECIAL:
                self.sound(specials.kind.tune or tunes.MEAL)
            elif outcome:
                self.sound(tunes.MEAL)
            elif specials and specials.cell != NOWHERE and not had_special:
                self.sound(tunes.SPECIAL_APPEARS)
            if outcome:
                self._has_eaten = True
            match.view.draw_move()

        if match.move_due_ms < -_STALL_MS:
            match.move_due_ms = 0
        match.move_due_ms += game.period_ms
        return outcome

    def _set_score(self, after_meal: bool) -> None:
        match = self.match
        wanted = self.store.settings["score"]
        # A maze has no room for digits: they would hide its walls, or be taken for some.
        shown = wanted == "always" or (after_meal and wanted == "meals" and not match.game.maze)
        self._score_ms = _SCORE_MS if after_meal else 0
        counts = not match.game.mode.rounds_to_win
        match.view.set_caption(match.game.score if shown and counts else NO_NUMBER)
        match.view.caption.in_motion = True

    def _show_meal(self) -> None:
        match = self.match
        self._has_eaten = False
        self._set_score(after_meal=True)
        if 0 < match.best_to_pass < match.game.score and match.table:
            match.best_to_pass = 0
            self._score_ms = _NEW_BEST_MS
            self.sound(tunes.RECORD)
            match.view.mark_new_best()


class Demo(Play):
    """The autopilot plays Classic, in silence, until someone presses a key."""

    def update(self, ms: int) -> "Request":
        deck = self.deck
        pressed = deck.a.pressed or deck.b.pressed or deck.stick.dx or deck.stick.dy
        return "title" if pressed or super().update(ms) else None

    def sound(self, tune: tuple[int, ...]) -> None:
        pass
