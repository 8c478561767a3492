"""Tells the player that the firmware hit an error."""

from micropython import const

from snake.scenes import Scene
from snake.view import AMBER, OFF, RED
from snake.view.text import BOTTOM_LINE, TOP_LINE, centre_text

SHOWN_MS = const(1500)


class Fault(Scene):
    def enter(self) -> None:
        self.deck.speaker.play(())
        self.canvas.fill(OFF)
        centre_text(self.canvas, "ERROR", TOP_LINE, RED)
        centre_text(self.canvas, "SEE LOG", BOTTOM_LINE, AMBER)

    def update(self, ms: int) -> str | None:
        self.age_ms += ms
        return "title" if self.age_ms >= SHOWN_MS or self.deck.a.pressed else None
