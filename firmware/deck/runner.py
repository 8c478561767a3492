"""Runs a game: a file that defines update(deck), and perhaps FPS."""

from time import ticks_diff, ticks_ms

from micropython import const

from deck import Deck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PASS_MS = const(4)
_USUAL_FPS = const(30)
_HIGHEST_FPS = const(250)  # a frame in every pass


class Runner:
    """Call deck.poll(), step() and deck.show() in each pass. `names` are the game's globals."""

    def __init__(self, deck: Deck, names: "dict[str, Any]") -> None:
        if not callable(names.get("update")):
            raise ValueError("a game must define update(deck)")
        self._update = names["update"]
        self._fps = names.get("FPS", _USUAL_FPS)
        if type(self._fps) not in (int, float) or not 0 < self._fps <= _HIGHEST_FPS:
            raise ValueError(f"FPS must be a number above 0, up to {_HIGHEST_FPS}")
        self._deck = deck
        self._until_frame = 0  # in thousandths of a frame
        # Each control's attribute, and the latest value other than 0 since the last frame.
        sticks = [deck.stick, deck.stick2] if deck.stick2 else [deck.stick]
        self._kept: list[list[Any]] = [[deck, "touched", False]]
        self._kept += [[button, "pressed", False] for button in deck.buttons.values()]
        self._kept += [[stick, axis, 0] for stick in sticks for axis in ("dx", "dy")]

    def step(self, ms: int) -> None:
        for kept in self._kept:
            kept[2] = getattr(kept[0], kept[1]) or kept[2]
        self._until_frame -= ms * self._fps
        if self._until_frame > 0:
            return
        self._until_frame = max(0, self._until_frame + 1000)  # a slow frame is not made up for
        for control, name, value in self._kept:
            setattr(control, name, value)
        try:
            self._update(self._deck)
        finally:  # This allocates nothing, or a second MemoryError would hide the game's line.
            for kept in self._kept:
                kept[2] = False if isinstance(kept[2], bool) else 0
                setattr(kept[0], kept[1], kept[2])


def run(names: "dict[str, Any]") -> None:
    """Plays the game by itself, until it raises or Ctrl-C is pressed."""
    deck = Deck()
    try:
        runner = Runner(deck, names)
        last = ticks_ms()
        while True:
            now = ticks_ms()
            ms, last = ticks_diff(now, last), now
            deck.poll(ms)
            runner.step(ms)
            deck.show()
            deck.rest(_PASS_MS - ticks_diff(ticks_ms(), now))
    finally:
        deck.close()
