"""The game in motion: it keeps the beat of the moves."""

from micropython import const

from snake import tunes
from snake.rules.field import NOWHERE
from snake.rules.game import ATE_SPECIAL, FILLED, GAME_OVER, PASSED, ROUND_OVER, SPARED
from snake.rules.modes import MODES
from snake.scenes import Scene
from snake.view.caption import NO_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.session import Session

_SCORE_MS = const(700)
_STALL_MS = const(20)  # a move later than this starts a new beat, so the next is not hurried
_ABANDONED_MS = const(60_000)  # a wrapping snake, or drawn rounds, could go on for ever
_ENDINGS = {ROUND_OVER: "round", GAME_OVER: "losing", PASSED: "passing", FILLED: "winning"}


class Play(Scene):
    def __init__(self, session: "Session") -> None:
        super().__init__(session)
        self._score_ms = self._unanimated_ms = 0

    def enter(self) -> None:
        self._unanimated_ms = 0
        self._set_score(after_meal=False)
        self.session.view.animate(0)

    def update(self, ms: int) -> str | None:
        session = self.session
        deck = self.deck
        if deck.touched:
            self.steer()
        if self._score_ms > 0:
            self._score_ms -= ms
            if self._score_ms <= 0:
                self._set_score(after_meal=False)

        due_ms = session.move_due_ms = session.move_due_ms - ms
        ms += self._unanimated_ms
        self._unanimated_ms = 0
        if due_ms <= 0:
            session.view.age(ms)
            ending = self._move()
            if ending:
                return ending
        else:
            # On a slow panel, a frame that is only for show keeps clear of the moves. Too close,
            # it would delay one, or leave the stick unread for two frames on end.
            clear_ms = 2 * deck.panel.blocks_ms
            if not clear_ms or clear_ms <= due_ms <= session.game.period_ms - clear_ms:
                session.view.animate(ms)
            else:
                self._unanimated_ms = ms
            for pilot in session.pilots:
                pilot.think()
        abandoned = session.idle_ms > _ABANDONED_MS and session.humans
        return "pausing" if session.pause_button.pressed or abandoned else None

    def _move(self) -> str | None:
        session = self.session
        game = session.game
        for pilot in session.pilots:
            pilot.steer()
        specials = game.specials
        had_special = specials and specials.cell != NOWHERE
        outcome = game.step()
        if outcome == SPARED:
            self.sound(tunes.WARNING)
        elif outcome != ROUND_OVER and outcome != GAME_OVER:
            if outcome:
                self.sound(
                    specials.kind.tune if specials and outcome == ATE_SPECIAL else tunes.MEAL
                )
                self._set_score(after_meal=True)
            elif specials and specials.cell != NOWHERE and not had_special:
                self.sound(tunes.SPECIAL_APPEARS)
            session.view.draw_move()

        if session.move_due_ms < -_STALL_MS:
            session.move_due_ms = 0
        session.move_due_ms += game.period_ms
        return _ENDINGS.get(outcome)

    def _set_score(self, after_meal: bool) -> None:
        session = self.session
        wanted = session.settings["score"]
        shown = wanted == "always" or (after_meal and wanted == "meals")
        self._score_ms = _SCORE_MS if after_meal else 0
        counts = not session.game.mode.rounds_to_win
        session.view.set_caption(session.game.score if shown and counts else NO_NUMBER)
        session.view.caption.in_motion = True


class Demo(Play):
    """The autopilot plays Classic, in silence, until someone touches a control."""

    def enter(self) -> None:
        self.session.new_game(MODES[0], "normal", autopilot=True)
        super().enter()

    def update(self, ms: int) -> str | None:
        return "title" if self.deck.touched or super().update(ms) else None

    def sound(self, tune: tuple[int, ...]) -> None:
        pass
