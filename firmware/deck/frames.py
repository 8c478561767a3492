"""Calls a game's update(deck) at its frame rate. If that is a generator, a yield ends a frame."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from deck import Deck

_USUAL_FPS = const(30)
_HIGHEST_FPS = const(250)  # a frame in every pass


class _Latch:
    """Keeps a press that lasts for one pass until the next frame, which may be passes away."""

    def __init__(self, control: object, name: str, at_rest: int) -> None:
        self._control = control
        self._name = name
        self._at_rest = at_rest
        self._kept = at_rest

    def keep(self) -> None:
        self._kept = getattr(self._control, self._name) or self._kept

    def show(self) -> None:
        setattr(self._control, self._name, self._kept)

    def clear(self) -> None:
        self._kept = self._at_rest
        self.show()


class Frames:
    """Call step() in each pass, between deck.poll() and deck.show(). `names` are the game's."""

    def __init__(self, deck: "Deck", names: "dict[str, Any]") -> None:
        if not callable(names.get("update")):
            raise ValueError("a game must define update(deck)")
        self._update = names["update"]
        self.fps = names.get("FPS", _USUAL_FPS)
        if type(self.fps) not in (int, float) or not 0 < self.fps <= _HIGHEST_FPS:
            raise ValueError(f"FPS must be a number above 0, up to {_HIGHEST_FPS}")
        self._deck = deck
        self._generator: Any = None  # while one is under way
        self._until_frame = 0  # in thousandths of a frame
        self._latches = [_Latch(deck, "touched", False)]
        for button in deck.buttons.values():
            self._latches.append(_Latch(button, "pressed", False))
        for stick in (deck.stick, deck.stick2):
            if stick:
                self._latches += [_Latch(stick, "dx", 0), _Latch(stick, "dy", 0)]

    def step(self, ms: int) -> None:
        if self._deck.touched:
            for latch in self._latches:
                latch.keep()
        self._until_frame -= ms * self.fps
        if self._until_frame > 0:
            return
        self._until_frame = max(0, self._until_frame + 1000)  # a slow frame is not made up for
        for latch in self._latches:
            latch.show()
        self._next_frame()
        for latch in self._latches:
            latch.clear()

    def _next_frame(self) -> None:
        if self._generator is None:
            result = self._update(self._deck)
            if not hasattr(result, "send"):  # an ordinary function, which has drawn its frame
                return
            self._generator = result
        try:
            next(self._generator)
        except StopIteration:
            self._generator = None
