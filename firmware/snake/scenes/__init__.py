"""The screens. One scene is active at a time, and names the one that follows it."""

from snake import tunes
from snake.rules.field import heading_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.session import Session


class Scene:
    """Each scene is made once, at boot, so that changing scene allocates nothing."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        self.deck = session.deck
        self.canvas = session.deck.canvas
        self.age_ms = 0  # since the scene was entered
        self._beat = -1

    def begin(self) -> None:
        self.age_ms = 0
        self._beat = -1
        self.enter()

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

    def start_game(self) -> str:
        self.session.new_game()
        self.deck.speaker.play(tunes.START)
        return "play"

    def steer(self) -> None:
        stick = self.deck.stick
        if stick.dx or stick.dy:
            self.session.game.snake.steer(heading_of(stick.dx, stick.dy))
