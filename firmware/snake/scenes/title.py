"""The title."""

from snake.scenes import Scene
from snake.view import AMBER, GREEN, OFF
from snake.view.text import BOTTOM_LINE, TOP_LINE, centre_text


class Title(Scene):
    def enter(self) -> None:
        self.canvas.fill(OFF)
        centre_text(self.canvas, "SNAKE", TOP_LINE, GREEN)
        centre_text(self.canvas, "PRESS A", BOTTOM_LINE, AMBER)

    def update(self, ms: int) -> str | None:
        return self.start_game() if self.deck.a.pressed else None
