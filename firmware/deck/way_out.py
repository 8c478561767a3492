"""Holding A and down for two seconds leaves a game, even one that hangs or catches everything."""

from machine import RTC, Timer, reset
from micropython import const

from deck import Deck

_CHECKS_A_SECOND = const(10)
_ASK_AFTER = const(20)  # checks in a row; the game's loop then ends, if it is still turning
_FORCE_AFTER = const(23)


class WayOut:
    """It takes Timer(2), whose callback runs even during `while True: pass`.

    Every deck has A and down, and few games need both for long.
    """

    def __init__(self, deck: Deck, note: bytes) -> None:
        """`note` is left for the next boot if the board must be reset by force."""
        self._deck = deck
        self._note = note
        self._rtc = RTC()
        self._checks = 0
        self._carry_on_or_force = (id, self._force)  # id() stands for doing nothing
        # It may interrupt a WS2812 frame, but nothing else could end a game that hangs.
        self._timer = Timer(2)
        self._timer.init(freq=_CHECKS_A_SECOND, callback=self._check)

    def is_wanted(self) -> bool:
        """Call this in each pass."""
        if self._checks >= _ASK_AFTER:
            return True
        if not self._deck.a.down:  # a gap between two taps, which the timer may miss
            self._checks = 0
        return False

    def close(self) -> None:
        self._timer.deinit()

    def _check(self, timer: Timer) -> None:
        # No branches, here or in what this calls: MicroPython raises a pending Ctrl-C at a branch,
        # and a callback would swallow it. So True and False serve as 1 and 0.
        held = self._deck.a.is_closed() & self._deck.stick.y.is_far_positive()
        asked = self._checks >= _ASK_AFTER
        self._checks = (self._checks + 1) * (held | asked)
        self._carry_on_or_force[self._checks >= _FORCE_AFTER](timer)

    def _force(self, _timer: object) -> None:
        """A soft reset is an exception, which a callback drops. So this is a hard one."""
        try:
            self._rtc.memory(self._note)
            Deck.latest.close()
        finally:
            reset()
