"""The screens. One scene is active at a time, and says what it wants next by what it returns."""

from deck.text import draw_line
from snake import actions
from snake.view import AMBER, GREEN, OFF
from snake.view.text import BOTTOM_LINE, TOP_LINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.match import Match
    from snake.session import Session
    from snake.store import Store

    Request = str | actions.Action | None  # another scene's name, an action, or None to stay


class Scene:
    """A scene reads the controls and draws. It never imports, collects or touches a file."""

    match: "Match"  # while the scene is on show, if its row of the catalogue keeps the match
    asks_for_a = False  # it says PRESS A, so a keyboard's A should do that

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.deck = session.deck
        self.canvas = session.deck.canvas
        self.store = session.store
        self.restart_clock()
        self.end()

    def begin(self) -> None:
        self.match = self.session.match  # type: ignore[assignment]
        self.restart_clock()
        self.enter()

    def end(self) -> None:
        self.match = None  # type: ignore[assignment]  # so that its memory can be freed

    def enter(self) -> None:
        """Does what the scene does once, each time that it is shown."""

    def update(self, ms: int) -> "Request":
        """Does one pass, `ms` after the last."""
        raise NotImplementedError

    def draw(self) -> None:
        """Also called after an action that stays on the scene, such as a change of skin."""

    def type_letter(self, letter: str) -> None:
        """Called if the scene's row of the catalogue takes letters."""

    def restart_clock(self) -> None:
        self.age_ms = 0
        self._beat = -1

    def on_beat(self, ms: int, beat_ms: int) -> bool:
        """Ages the scene by `ms`. True in its first pass, and then once every `beat_ms`."""
        self.age_ms += ms
        if self.age_ms // beat_ms == self._beat:
            return False
        self._beat = self.age_ms // beat_ms
        return True

    def click_pressed(self) -> bool:
        """Between rounds and levels, where A skips ahead, the stick's click pauses."""
        button = self.deck.buttons.get("click")
        return button is not None and button.pressed

    def sound(self, tune: tuple[int, ...]) -> None:
        if self.store.settings["sound"] == "on":
            self.deck.speaker.play(tune)

    def show_lines(self, top: str, bottom: str, top_color: int = GREEN, color: int = AMBER) -> None:
        self.deck.panel.shapes = None  # solid letters, in place of a field's shapes
        self.canvas.fill(OFF)
        if top:
            draw_line(self.canvas, top, TOP_LINE, top_color, self.age_ms)
        draw_line(self.canvas, bottom, BOTTOM_LINE, color, self.age_ms)


def offer_game(store: "Store") -> "Request":
    """What A asks for on the title and after a game."""
    choice = store.mode().mazes and store.settings["furthest"] > 1
    return "choose_level" if choice else actions.new_game
