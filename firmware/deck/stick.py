"""Turns an analog stick's noisy readings into clean pushes."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import ADC

_ADC_MAX = const(4095)
_USUAL_REST = const(1900)
_LOWEST_REST = const(1300)
_HIGHEST_REST = const(3000)

# Tilts are in percent of the travel from the rest point to that end of the axis.
_PUSH = const(40)
_RELEASE = const(25)
_SAMPLES_TO_AGREE = const(3)
_REBOUND_MS = const(60)

_REST_CHECK_MS = const(64)
_STILL_CHECKS = const(8)
_STILL_COUNTS = const(120)

# Where the stick is held. Opposites differ in sign.
_CENTRE = const(0)
_RIGHT = const(1)
_DOWN = const(2)


class Axis:
    def __init__(self, adc: "ADC") -> None:
        self._adc = adc
        self.reading = self._anchor = sorted([adc.read() for _ in range(9)])[4]
        # A reading that no stick rests at means that it is being held over.
        self.rest = self.reading if _LOWEST_REST <= self.reading <= _HIGHEST_REST else _USUAL_REST

    def tilt(self) -> int:
        self.reading = self._adc.read()
        offset = self.reading - self.rest
        return offset * 100 // (_ADC_MAX - self.rest if offset > 0 else self.rest)

    def lies_still(self) -> bool:
        """Whether the reading stays where it was, at a place where a stick could rest."""
        if abs(self.reading - self._anchor) > _STILL_COUNTS:
            self._anchor = self.reading
            return False
        self._anchor = (self._anchor + self.reading) // 2
        return _LOWEST_REST <= self._anchor <= _HIGHEST_REST

    def rest_here(self) -> None:
        self.rest = self._anchor


class Stick:
    """`dx` or `dy` is -1 or 1 for the one pass in which a push begins. -1 is left or up."""

    def __init__(self, x: "ADC", y: "ADC") -> None:
        self.x = Axis(x)
        self.y = Axis(y)
        self.dx = self.dy = 0
        self._held = self._rebound = _CENTRE
        self._held = self._seen = self._position()  # held over at boot is no push
        self._agreeing = self._rebound_ms = self._check_ms = self._still_checks = 0

    def poll(self, ms: int) -> None:
        self.dx = self.dy = 0
        if self._rebound_ms > 0:
            self._rebound_ms -= ms

        seen = self._position()
        if seen != self._seen:
            self._seen = seen
            self._agreeing = 1
        elif seen != self._held:
            self._agreeing += 1
            if self._agreeing >= _SAMPLES_TO_AGREE:
                self._move_to(seen)

        self._check_ms += ms
        if self._check_ms >= _REST_CHECK_MS:
            self._check_ms = 0
            self._relearn_rest()

    def _position(self) -> int:
        x = self.x.tilt()
        y = self.y.tilt()
        held = self._held
        if held:
            along = x if held & _RIGHT else y
            across = y if held & _RIGHT else x
            if held < 0:
                along = -along
            # A diagonal keeps its direction until the other axis leads by half as much again.
            if along >= _RELEASE and abs(across) < max(_PUSH, along * 3 // 2):
                return held
        if -_PUSH < x < _PUSH and -_PUSH < y < _PUSH:
            return _CENTRE
        if abs(x) >= abs(y):
            return _RIGHT if x > 0 else -_RIGHT
        return _DOWN if y > 0 else -_DOWN

    def _move_to(self, position: int) -> None:
        if self._held:
            # Let go, the spring throws the stick past the centre for a moment.
            self._rebound = -self._held
            self._rebound_ms = _REBOUND_MS
            self._held = _CENTRE
        if position == self._rebound and self._rebound_ms > 0:
            return
        self._held = position
        if position & _RIGHT:
            self.dx = position
        else:
            self.dy = position // _DOWN

    def _relearn_rest(self) -> None:
        """Mends a rest point that was learned under a thumb: no hand holds half-way this still."""
        if self.x.lies_still() & self.y.lies_still():
            self._still_checks += 1
            if self._still_checks == _STILL_CHECKS:
                self.x.rest_here()
                self.y.rest_here()
        else:
            self._still_checks = 0
