"""How a round or a game ends: a last look at the field, then the verdict."""

from micropython import const

from deck.text import draw_number, draw_text
from snake import actions, tunes
from snake.scenes import Scene, offer_game
from snake.view import AMBER, GREEN, RED
from snake.view.text import BOTTOM_LINE, TOP_LINE, centre_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request

_BEAT_MS = const(50)
_FLASH_MS = const(100)
VERDICT_AT_MS = const(800)
_SCORE_AT_MS = const(2000)
_COUNT_UP_MS = const(600)
_HINT_MS = const(1500)


class Ending(Scene):
    """The crash flashes, draw_verdict() shows, then after_verdict(). A skips to go_on()."""

    tune: tuple[int, ...] = tunes.CRASH

    def enter(self) -> None:
        self.sound(self.tune)

    def update(self, ms: int) -> "Request":
        if self.click_pressed() and not self.match.ended:
            return actions.pause
        if self.on_beat(ms, _BEAT_MS):
            if self.age_ms < VERDICT_AT_MS:
                self.match.view.flash_crash(self.age_ms // _FLASH_MS % 2 == 0)
            elif self.age_ms < _SCORE_AT_MS:
                self.draw_verdict()
            elif request := self.after_verdict():
                return request
        return self.go_on() if self.deck.a.pressed else None

    def draw_verdict(self) -> None:
        raise NotImplementedError

    def after_verdict(self) -> "Request":
        return self.go_on()

    def go_on(self) -> "Request":
        raise NotImplementedError

    def survivor(self) -> str:
        """Who won the round, in a mode with rounds."""
        first, second = self.match.game.snakes
        if first.crashed and second.crashed:
            return "DRAW"
        if self.match.game.mode.humans == 2:
            return "P2" if first.crashed else "P1"
        return "CPU" if first.crashed else "YOU"

    def draw_rounds(self, x: int, y: int) -> None:
        first, second = self.match.game.snakes
        draw_number(self.canvas, first.wins, x, y, self.match.view.color_of(first))
        draw_text(self.canvas, "-", x + 5, y, AMBER)
        draw_number(self.canvas, second.wins, x + 10, y, self.match.view.color_of(second))


class RoundOver(Ending):
    tune = tunes.ROUND_LOST

    def draw_verdict(self) -> None:
        game = self.match.game
        if game.mode.rounds_to_win:
            self.show_lines(self.survivor(), "", AMBER)
            self.draw_rounds(9, BOTTOM_LINE)
        else:
            self.show_lines("LIVES", "")
            centre_number(self.canvas, game.lives, BOTTOM_LINE, AMBER)

    def go_on(self) -> "Request":
        self.match.next_round()
        return "countdown"


class GameOver(Ending):
    """Under the score, it says where that stands and then what to press."""

    asks_for_a = True

    def enter(self) -> None:
        super().enter()
        rank, best = self.match.rank, self.store.best_score(self.match.table)
        hints = [f"HI {best}"] if best else []
        if rank is None:
            hints += ["PRESS A", "v TITLE"]
        elif self.store.is_new_best(self.match):
            hints = ["BEST!", "PRESS A"]
        else:
            hints = [f"RANK {rank + 1}"] + hints + ["PRESS A"]
        self._hints = hints

    def update(self, ms: int) -> "Request":
        if self.deck.b.pressed or self.deck.stick.dy > 0:
            return "title" if self.match.rank is None else "initials"
        return super().update(ms)

    def draw_verdict(self) -> None:
        if self.match.game.mode.rounds_to_win:
            winner = self.survivor()
            self.show_lines(winner, "WIN!" if winner == "YOU" else "WINS")
        else:
            self.show_lines("GAME", "OVER", RED, RED)

    def after_verdict(self) -> "Request":
        game = self.match.game
        shown_ms = self.age_ms - _SCORE_AT_MS
        self.show_lines("", self._hints[shown_ms // _HINT_MS % len(self._hints)])
        if game.mode.rounds_to_win:
            draw_text(self.canvas, self.survivor(), 1, TOP_LINE, AMBER)
            self.draw_rounds(18, TOP_LINE)
        else:
            counted = game.score * min(shown_ms, _COUNT_UP_MS) // _COUNT_UP_MS
            centre_number(self.canvas, counted, TOP_LINE, GREEN)
            if counted < game.score:
                self.sound(tunes.CLICK)
        return None

    def go_on(self) -> "Request":
        if self.match.rank is not None:
            return "initials"
        return actions.restart if self.match.own_level else offer_game(self.store)
