"""The rule that a key which was meant for one screen never acts on the next."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck import Deck
    from snake.catalogue import Row

_A = const(1)
_B = const(2)
_CLICK = const(3)
_LEFT = const(4)
_RIGHT = const(5)
_UP = const(6)
_DOWN = const(7)
_TYPED = {" ": _A, "\n": _A, "\b": _B}  # what a keyboard's keys are on every other screen

_REACTION_MS = const(400)  # to notice a new screen; a double press is quicker than this too
_REPEAT_MS = const(250)  # presses that follow each other faster are drumming, or a key's repeat


class LateKeys:
    """Takes two kinds of press off the deck, before a scene sees them.

    - The last key of the old screen, for as long as it is doubled or repeated.
    - Any key for a moment, if the player could not know that the screen would change.
    """

    def __init__(self, deck: "Deck") -> None:
        self._deck = deck
        self._click = deck.buttons.get("click")
        self._last_key = 0  # the latest that was let through
        self._repeated_key = 0
        self._steering = self._buttons_steer = False
        self.clear()

    def clear(self) -> None:
        """For a scene that follows no screen, such as the first."""
        self._repeat_ms = 0
        self.any_key_ms = 0  # how much longer every key is ignored
        self.active = False  # if not, a pass in which nothing is touched needs no filter()

    def change_scene(self, old: "Row", new: "Row", buttons_steer: bool) -> None:
        if old.steers and new.steers:  # the countdown and play are one screen to the player
            return
        deck = self._deck
        asked = deck.a.pressed or deck.b.pressed or deck.stick.dx or deck.stick.dy
        expected = asked and not old.steers  # in a game, another player may still be steering
        self.any_key_ms = max(new.shown_first_ms, 0 if expected else _REACTION_MS)
        self._repeated_key = self._last_key
        self._repeat_ms = max(self.any_key_ms, _REACTION_MS)
        self._steering = new.steers
        self._buttons_steer = new.steers and buttons_steer  # A and B are player 2's down and right
        self.active = True

    def filter(self, ms: int) -> None:
        """Call this between deck.poll() and the scene's update()."""
        if self.active:
            self.any_key_ms -= ms
            self._repeat_ms -= ms
            self.active = self._repeat_ms > 0
        deck, click = self._deck, self._click
        if deck.a.pressed and self._is_late(_A):
            deck.a.pressed = False
        if deck.b.pressed and self._is_late(_B):
            deck.b.pressed = False
        if click and click.pressed and self._is_late(_CLICK):
            click.pressed = False
        stick = deck.stick
        if stick.dx and self._is_late(_LEFT if stick.dx < 0 else _RIGHT):
            stick.dx = 0
        if stick.dy and self._is_late(_UP if stick.dy < 0 else _DOWN):
            stick.dy = 0

    def admits(self, typed: str) -> bool:
        """For what is typed on a keyboard. A letter shows that the player has seen the screen."""
        if typed in _TYPED:
            return not self._is_late(_TYPED[typed])
        self.clear()
        return True

    def _is_late(self, key: int) -> bool:
        turn = self._steering and key >= _LEFT  # the snake is steered from its first moment
        if self.active and not turn:
            if key == self._repeated_key:
                self._repeat_ms = max(self._repeat_ms, _REPEAT_MS)
                return True
            # A click means "pause" on every screen.
            if self.any_key_ms > 0 and key != _CLICK and not self._buttons_steer:
                return True
        self._last_key = key
        return False
