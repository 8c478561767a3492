"""One axis of a stick: its reading, and where it rests."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import ADC

_ADC_MAX = const(4095)
_USUAL_REST = const(1900)
_LOWEST_REST = const(1300)
_HIGHEST_REST = const(3000)

_NOISE_COUNTS = const(50)  # under the lowest threshold that deck.json allows
_STILL_COUNTS = const(120)
_MOVED_COUNTS = const(600)
_CHECKS_TOWARDS_USUAL = const(8)
_CHECKS_AWAY = const(48)


class Axis:
    """The rest point is read at boot, when a thumb may be on the stick, so it starts in doubt."""

    def __init__(self, adc: "ADC", inverted: bool) -> None:
        self._adc = adc
        self._percent = -100 if inverted else 100
        self.reading = self._anchor = sorted([adc.read() for _ in range(9)])[4]  # the median
        self._guessed = not _LOWEST_REST <= self.reading <= _HIGHEST_REST
        self.rest = _USUAL_REST if self._guessed else self.reading
        self._trusted = self._has_moved = False
        self._still_checks = 0

    def tilt(self) -> int:
        """Samples the axis. Returns percent of the travel from the rest point to that end."""
        reading = self.reading = self._adc.read()
        offset = reading - self.rest
        if -_NOISE_COUNTS < offset < _NOISE_COUNTS:
            return 0
        if self._guessed and _LOWEST_REST <= reading <= _HIGHEST_REST:
            return 0
        return offset * self._percent // (_ADC_MAX - self.rest if offset > 0 else self.rest)

    def check_rest(self) -> None:
        """Follows a stick that lies still elsewhere, until it has sprung back to its rest point."""
        if self._trusted:
            return
        reading = self.reading
        offset = abs(reading - self.rest)
        self._has_moved |= offset > _MOVED_COUNTS
        if abs(reading - self._anchor) > _STILL_COUNTS or not (
            _LOWEST_REST <= reading <= _HIGHEST_REST
        ):
            self._anchor = reading
            self._still_checks = 0
            return
        self._still_checks += 1
        if self._still_checks < _CHECKS_TOWARDS_USUAL:
            return
        if offset <= _STILL_COUNTS and not self._guessed:
            self._trusted = self._has_moved
        elif (
            self._guessed
            or abs(reading - _USUAL_REST) < abs(self.rest - _USUAL_REST)
            or self._still_checks >= _CHECKS_AWAY
        ):
            self.rest = (reading + self._anchor) // 2
            self._guessed = self._has_moved = False
