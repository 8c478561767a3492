"""Two lines that stay for a while, or until a press."""

from micropython import const

from snake import tunes
from snake.rules.game import POINTS
from snake.scenes import Scene
from snake.view import AMBER, GREEN, RED
from snake.view.text import SCROLL_MS, draw_lights

FAULT_MS = const(1500)


class Notice(Scene):
    lines = ("", "")
    color = RED
    tune: tuple[int, ...] = tunes.REFUSAL
    lasts_ms = 9000
    following = "title"

    def enter(self) -> None:
        self.sound(self.tune)

    def update(self, ms: int) -> str | None:
        if self.on_beat(ms, SCROLL_MS):
            self.draw()
        over = self.age_ms >= self.lasts_ms or self.deck.a.pressed or self.back_pressed()
        return self.following if over else None

    def draw(self) -> None:
        self.show_lines(self.lines[0], self.lines[1], self.color)


class Fault(Notice):
    lines = ("ERROR", "SEE LOG")
    lasts_ms = FAULT_MS


class NeedsControl(Notice):
    lines = ("NO P2", "NEEDS A 2ND STICK OR 4 BUTTONS")


class NeedsLevels(Notice):
    lines = ("NO MAZE", "SEE THE CONSOLE")


class NotSaved(Notice):
    """The app sets `following`."""

    lasts_ms = 7000

    def enter(self) -> None:
        super().enter()
        self.lines = ("NO SAVE", self.session.flash.untold)
        self.session.flash.untold = ""


class Record(Notice):
    lines = ("NEW", "BEST!")
    color = AMBER
    tune = tunes.RECORD
    lasts_ms = 1800
    following = "initials"

    def draw(self) -> None:
        super().draw()
        draw_lights(self.canvas, self.age_ms)


class LevelCard(Notice):
    color = GREEN
    tune = tunes.START
    lasts_ms = 2400
    following = "countdown"

    def update(self, ms: int) -> str | None:
        maze = self.session.game.maze
        level = self.session.level
        if maze and self.age_ms < self.lasts_ms // 2:
            self.lines = (f"LEVEL {level}" if level < 10 else f"LVL {level}", maze.name)
        elif maze:
            self.lines = (self.lines[0], f"EAT {(maze.target + POINTS - 1) // POINTS}")
        return super().update(ms)
