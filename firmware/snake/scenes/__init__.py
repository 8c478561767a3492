"""The screens. One scene is active at a time, and names the one that follows it."""

from micropython import const

from snake import tunes
from snake.rules.field import heading_of
from snake.view import AMBER, GREEN, OFF, WIDTH
from snake.view.text import BOTTOM_LINE, TOP_LINE, draw_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.session import Session

_PAD_REST_MS = const(2000)


class Scene:
    def __init__(self, session: "Session") -> None:
        self.session = session
        self.deck = session.deck
        self.canvas = session.deck.canvas
        self.restart_clock()

    def restart_clock(self) -> None:
        self.age_ms = 0
        self._beat = -1

    def enter(self) -> None:
        """Does what the scene does once, at its start."""

    def update(self, ms: int) -> str | None:
        """Does one pass, `ms` after the last. Returns the next scene's name, or None to stay."""
        raise NotImplementedError

    def on_beat(self, ms: int, beat_ms: int) -> bool:
        """Ages the scene by `ms`. True in its first pass, and then once every `beat_ms`."""
        self.age_ms += ms
        if self.age_ms // beat_ms == self._beat:
            return False
        self._beat = self.age_ms // beat_ms
        return True

    def a_pressed(self) -> bool:
        return self.deck.a.pressed and not self._still_steering()

    def back_pressed(self) -> bool:
        button = self.deck.buttons.get("b")
        return button is not None and button.pressed and not self._still_steering()

    def _still_steering(self) -> bool:
        """Where A and B are part of player 2's pad, a late turn must not work the next screen."""
        session = self.session
        return (
            session.two_at_play
            and session.pause_button is not self.deck.a
            and self.age_ms < _PAD_REST_MS
        )

    def sound(self, tune: tuple[int, ...]) -> None:
        if self.session.settings["sound"] == "on":
            self.deck.speaker.play(tune)

    def show_lines(self, top: str, bottom: str, top_color: int = GREEN, color: int = AMBER) -> None:
        self.canvas.fill(OFF)
        draw_line(self.canvas, top, TOP_LINE, top_color, self.age_ms)
        draw_line(self.canvas, bottom, BOTTOM_LINE, color, self.age_ms)

    def offer_game(self) -> str:
        """What A does on the title and after a game."""
        session = self.session
        if session.mode.mazes and session.settings["furthest"] > 1:
            return "choose_level"
        return self.start_game()

    def start_game(self, autopilot: bool = False) -> str:
        session = self.session
        session.keep_settings()
        mode = session.mode
        if mode.humans == 2 and not self.deck.player2 and not autopilot:
            return "needs_control"
        if not session.new_game(mode, session.settings["difficulty"], autopilot):
            return "needs_levels"
        self.sound(tunes.START)
        if mode.mazes:
            return "level"
        cramped = mode.width * mode.cell_pixels < WIDTH
        return "countdown" if mode.snakes == 2 or cramped else "play"

    def steer(self) -> None:
        session = self.session
        stick = self.deck.stick
        if (stick.dx or stick.dy) and session.humans:
            session.game.snakes[0].steer(heading_of(stick.dx, stick.dy))
        if session.humans == 2:
            second = self.deck.player2
            if second and (second.dx or second.dy):
                session.game.snakes[1].steer(heading_of(second.dx, second.dy))
