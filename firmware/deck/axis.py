"""One axis of a stick: its reading, and where it rests."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import ADC

_ADC_MAX = const(4095)
_USUAL_REST = const(1900)
LOWEST_REST = const(1300)
HIGHEST_REST = const(3000)

_NOISE_COUNTS = const(50)  # under the lowest threshold that deck.json allows
_STILL_COUNTS = const(120)
_PUSHED_COUNTS = const(600)
_CHECKS_TOWARDS_USUAL = const(8)
_CHECKS_AWAY = const(48)


class Axis:
    """The rest point is read at boot, when a thumb may be on the stick. So it has three states:

    guessed    The boot reading was out of range, so the usual value stands in, and any reading in
               range counts as no tilt. Once the stick lies still in range, that point is measured.
    measured   If the stick lies still somewhere else, the rest point moves there: soon if that is
               nearer the usual value, and late if not, because a thumb may be holding it.
    confirmed  The stick was pushed far, and came back to lie still here. Nothing changes any more.
    """

    def __init__(self, adc: "ADC", inverted: bool) -> None:
        self._adc = adc
        self._percent = -100 if inverted else 100
        self.reading = self._still_at = sorted([adc.read() for _ in range(9)])[4]  # the median
        self._guessed = not LOWEST_REST <= self.reading <= HIGHEST_REST
        self.rest = _USUAL_REST if self._guessed else self.reading
        self._confirmed = self._was_pushed = False
        self._still_checks = 0

    def tilt(self) -> int:
        """Samples the axis. Returns percent of the travel from the rest point to that end."""
        reading = self.reading = self._adc.read()
        offset = reading - self.rest
        if -_NOISE_COUNTS < offset < _NOISE_COUNTS:
            return 0
        if self._guessed and LOWEST_REST <= reading <= HIGHEST_REST:
            return 0
        return offset * self._percent // (_ADC_MAX - self.rest if offset > 0 else self.rest)

    def is_far_positive(self) -> bool:
        """Whether it is pushed right or down now. It has no branch, for a timer's callback."""
        return (self._adc.read() - self.rest) * self._percent > _PUSHED_COUNTS * 100

    def check_rest(self) -> None:
        """Steps the states. Called every 64 ms, so 8 checks are half a second, and 48 are three."""
        if self._confirmed:
            return
        reading = self.reading
        offset = abs(reading - self.rest)
        self._was_pushed |= offset > _PUSHED_COUNTS
        in_range = LOWEST_REST <= reading <= HIGHEST_REST
        if not in_range or abs(reading - self._still_at) > _STILL_COUNTS:
            self._still_at = reading
            self._still_checks = 0
            return
        self._still_checks += 1
        if self._still_checks < _CHECKS_TOWARDS_USUAL:
            return
        nearer_usual = abs(reading - _USUAL_REST) < abs(self.rest - _USUAL_REST)
        if offset <= _STILL_COUNTS and not self._guessed:
            self._confirmed = self._was_pushed
        elif self._guessed or nearer_usual or self._still_checks >= _CHECKS_AWAY:
            self.rest = (reading + self._still_at) // 2
            self._guessed = self._was_pushed = False
