"""Watches how a program uses its Deck, to explain a dark panel or dead controls."""

from collections import deque
from itertools import pairwise

SAMPLES = 3  # the polls in a row that must see a push
_FINGER_MS = 150  # a quick push on a real stick
_PATIENCE_MS = 1000


class Habits:
    def __init__(self, now: int) -> None:
        self._began = now
        self._polls: deque[int] = deque(maxlen=SAMPLES + 1)
        self.shown = False
        self.touched = False

    def note_poll(self, now: int) -> None:
        self._polls.append(now)

    @property
    def poll_ms(self) -> int:
        """The shortest of the latest gaps, so that one pause does not count."""
        return min((later - earlier for earlier, later in pairwise(self._polls)), default=0)

    def advice(self, now: int, drawn: bool, ended: bool) -> str:
        had_time = now - self._began >= _PATIENCE_MS
        if drawn and not self.shown and (had_time or ended):
            return "Nothing is shown until you call deck.show()."
        if ended or not self.touched:
            return ""
        if had_time and not self._polls:
            return "The controls are read only when you call deck.poll(5)."
        if SAMPLES * self.poll_ms > _FINGER_MS:
            return f"Polls {self.poll_ms} ms apart miss short presses. Call deck.poll() every 5 ms."
        return ""
