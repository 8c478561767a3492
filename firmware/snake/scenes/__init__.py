"""The screens. One scene is active at a time, and says what it wants next by what it returns."""

from micropython import const

from snake.view import AMBER, GREEN, OFF
from snake.view.text import BOTTOM_LINE, TOP_LINE, draw_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.match import Match
    from snake.store import Store

# What update() can ask App for, besides a scene by its name.
NEW_GAME = "new game"
AUTOPILOT = "autopilot"  # a new game that the machine plays
PAUSE = "pause game"  # and then show the pause
LEVEL_PASSED = "pass level"
NEXT_LEVEL = "next level"
NEXT_SKIN = "next skin"  # and stay
SAVE = "save"  # and stay
BETWEEN = "between"  # see defer()

_PAD_REST_MS = const(2000)


class Scene:
    """A scene reads the controls and draws. It never imports, collects or touches a file."""

    pausable = False  # whether it shows a game that may be under way

    def __init__(self, deck: "Deck", store: "Store", match: "Match | None") -> None:
        self.deck = deck
        self.canvas = deck.canvas
        self.store = store
        # Where A and B are part of player 2's pad, a late turn must not work the next screen.
        self._deaf_ms = _PAD_REST_MS if match and match.pause_button is not deck.a else 0
        if match:
            self.match = match
        # Made now, so that entering the scene later allocates nothing.
        self.deferred = ""  # what defer() was given
        self.restart_clock()

    def restart_clock(self) -> None:
        self.age_ms = 0
        self._beat = -1

    def enter(self) -> None:
        """Does what the scene does once, at its start."""

    def update(self, ms: int) -> str | None:
        """Does one pass, `ms` after the last. Returns what it wants next, or None to stay."""
        raise NotImplementedError

    def draw(self) -> None:
        """Draws it afresh, if it is one that can ask for something and stay."""

    def defer(self, request: str) -> str:
        """Return this to put a slow request off by one pass, so that this pass is shown first."""
        self.deferred = request
        return BETWEEN

    def on_beat(self, ms: int, beat_ms: int) -> bool:
        """Ages the scene by `ms`. True in its first pass, and then once every `beat_ms`."""
        self.age_ms += ms
        if self.age_ms // beat_ms == self._beat:
            return False
        self._beat = self.age_ms // beat_ms
        return True

    def a_pressed(self) -> bool:
        return self.deck.a.pressed and self.age_ms >= self._deaf_ms

    def back_pressed(self) -> bool:
        button = self.deck.buttons.get("b")
        return button is not None and button.pressed and self.age_ms >= self._deaf_ms

    def click_pressed(self) -> bool:
        """On a card, where A skips, the stick's click pauses. Not with player 2 on the buttons:
        released replays of such games hold clicks there, which did nothing."""
        button = self.deck.buttons.get("click")
        return button is not None and button.pressed and button is not self.match.pause_button

    def sound(self, tune: tuple[int, ...]) -> None:
        if self.store.settings["sound"] == "on":
            self.deck.speaker.play(tune)

    def show_lines(self, top: str, bottom: str, top_color: int = GREEN, color: int = AMBER) -> None:
        self.canvas.fill(OFF)
        draw_line(self.canvas, top, TOP_LINE, top_color, self.age_ms)
        draw_line(self.canvas, bottom, BOTTOM_LINE, color, self.age_ms)


def offer_game(store: "Store") -> str:
    """What A asks for on the title and after a game."""
    choice = store.mode().mazes and store.settings["furthest"] > 1 and not store.own_level
    return "choose_level" if choice else NEW_GAME
