"""The end of a game in which the field was filled, or the last maze passed."""

from snake import tunes
from snake.scenes.ending import VERDICT_AT_MS, GameOver
from snake.view import AMBER
from snake.view.records import draw_lights


class Win(GameOver):
    tune = tunes.WIN

    def enter(self) -> None:
        super().enter()
        if self.match.game.mode.mazes:
            self.age_ms = VERDICT_AT_MS  # the field has been seen, with the last CLEAR!

    def draw_verdict(self) -> None:
        mazes = self.match.game.mode.mazes
        if mazes:
            self.show_lines("ALL", "CLEAR!", AMBER)
        else:
            self.show_lines("YOU", "WIN!", AMBER)
        draw_lights(self.canvas, self.age_ms)
