"""Turns an analog stick's noisy readings into clean pushes."""

from micropython import const

from deck.axis import Axis

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import ADC

_SAMPLES_TO_AGREE = const(3)
_REST_CHECK_MS = const(64)

# When the stick is let go, its spring throws it past the centre. For _REBOUND_MS after that, a
# push on the same axis must be strong, and one in the opposite direction must also last.
_REBOUND_MS = const(60)
_STRONG_PERCENT = const(75)
_LASTING_MS = const(20)

# Where the stick is held: an axis, negated for left and up. The axes also serve as bits.
_CENTRE = const(0)
_X = const(1)
_Y = const(2)


class Stick:
    """`dx` or `dy` is -1 or 1 for the one pass in which a push begins. -1 is left or up."""

    def __init__(
        self,
        x: "ADC",
        y: "ADC",
        push: int,
        release: int,
        invert: tuple[bool, bool],
    ) -> None:
        """The thresholds are in percent."""
        self.x = Axis(x, invert[0])
        self.y = Axis(y, invert[1])
        self._push = push
        self._release = release
        self.dx = self.dy = 0
        self._held = self._last_push = _CENTRE
        self._tilted_axes = self._rebound_ms = self._agreeing = self._wait_ms = self._check_ms = 0
        # A tilt at boot is not a push.
        self._held = self._seen = self._position(self.x.tilt(), self.y.tilt())

    @property
    def held_x(self) -> int:
        """-1 or 1 for as long as the stick is held left or right."""
        return self._held if self._held & _X else 0

    @property
    def held_y(self) -> int:
        """-1 or 1 for as long as the stick is held up or down."""
        return 0 if self._held & _X else self._held // _Y

    def poll(self, ms: int) -> bool:
        """Returns whether a push began."""
        self.dx = self.dy = 0
        if self._rebound_ms > 0:
            self._rebound_ms -= ms

        x = self.x.tilt()
        y = self.y.tilt()
        seen = self._position(x, y) if x or y else _CENTRE
        if seen != self._seen:
            self._seen = seen
            self._agreeing = 1
            opposite = seen and seen == -self._last_push
            self._wait_ms = _LASTING_MS if opposite and self._rebound_ms > 0 else 0
        elif seen != self._held:
            self._agreeing += 1
            self._wait_ms -= ms
            if self._agreeing >= _SAMPLES_TO_AGREE and self._wait_ms <= 0:
                self._move_to(seen)

        self._check_ms += ms
        if self._check_ms >= _REST_CHECK_MS:
            self._check_ms = 0
            self.x.check_rest()
            self.y.check_rest()
        return self.dx != self.dy  # at most one is set, so they are equal only at 0

    def _position(self, x: int, y: int) -> int:
        if self._held and self._still_held(x, y):
            return self._held
        if abs(x) < self._push and abs(y) < self._push:
            return _CENTRE
        axis = _X if abs(x) >= abs(y) else _Y
        tilt = x if axis == _X else y
        if self._rebound_ms > 0 and self._tilted_axes & axis and abs(tilt) < _STRONG_PERCENT:
            return _CENTRE
        return axis if tilt > 0 else -axis

    def _still_held(self, x: int, y: int) -> bool:
        held = self._held
        along = x if held & _X else y
        across = abs(y if held & _X else x)
        if held < 0:
            along = -along
        # A diagonal keeps its direction until the other axis leads by half as much again.
        if along < self._release or across >= max(self._push, along * 3 // 2):
            return False
        if across >= self._push:
            self._tilted_axes = _X | _Y
        self._rebound_ms = _REBOUND_MS
        return True

    def _move_to(self, position: int) -> None:
        self._held = position
        if position:
            self._last_push = position
            self._tilted_axes = abs(position)
            self._rebound_ms = _REBOUND_MS
            if position & _X:
                self.dx = position
            else:
                self.dy = position // _Y
