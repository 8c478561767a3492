"""The screens before and after a maze."""

from snake import actions, tunes
from snake.scenes.ending import Ending
from snake.scenes.notices import Notice
from snake.view import AMBER, GREEN
from snake.view.text import BOTTOM_LINE, centre_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class LevelCard(Notice):
    color = GREEN
    tune = tunes.START
    lasts_ms = 2400
    leads_to = "countdown"

    def update(self, ms: int) -> "Request":
        maze = self.match.game.maze
        level = self.match.level
        if maze and self.age_ms < self.lasts_ms // 2:
            self.lines = (f"LEVEL {level}" if level < 10 else f"LVL {level}", maze.name)
        elif maze:
            self.lines = (self.lines[0], f"EAT {self.match.game.meals_left()}")
        return actions.pause if self.click_pressed() else super().update(ms)


class Passed(Ending):
    tune = tunes.PASSED

    def draw_verdict(self) -> None:
        self.show_lines("CLEAR!", "")
        centre_number(self.canvas, self.match.game.score, BOTTOM_LINE, AMBER)

    def go_on(self) -> "Request":
        return actions.next_level if self.match.coming_maze else "win"
