"""Plays tunes on a PWM pin without blocking."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from machine import PWM

_SQUARE_WAVE = const(32768)
_LOWEST_HERTZ = const(10)  # anything lower is a rest: it is no tone, and the PWM may refuse it
_HIGHEST = const(1_000_000)  # for Hz and ms alike
_RULE = const("a tune is pairs of Hz and ms up to a million, such as (440, 100)")
_TUNE_TYPES = (tuple, list)  # made once: play() must not allocate
_NUMBER_TYPES = (int, float)


class Speaker:
    """An ESP32 spins, with interrupts off, when the duty is set twice within one period.

    freq() sets it too. So a note is one call, which waits if the last is too recent, and silence
    is deinit(), which sets no duty and so never has to wait.
    """

    def __init__(self, pwm: "PWM | None") -> None:
        self.present = pwm is not None
        self.muted = False
        self._pwm = pwm
        self._tune: tuple[float, ...] = ()
        self._next = 0
        self._left_ms = 0
        self._hertz = 0  # what the tune asks for
        self._sounding = 0
        self._wait_ms = 0  # until the duty may be set
        self._just_set = False  # the duty was set since the last poll
        if pwm:
            pwm.deinit()

    def play(self, tune: "Sequence[float]") -> None:
        """Starts a tune in place of the current one: Hz, ms, Hz, ms and so on. 0 Hz is a rest."""
        # It is checked now, so that a mistake is reported on the caller's line.
        if not isinstance(tune, _TUNE_TYPES) or len(tune) % 2:
            raise ValueError(_RULE)
        for number in tune:
            if not isinstance(number, _NUMBER_TYPES) or not 0 <= number <= _HIGHEST:
                raise ValueError(f"{_RULE}, not {number!r}")
        self._tune = () if self.muted else tuple(tune)  # a list may change while it plays
        self._next = 0
        self._start_note()
        self._sound()

    def poll(self, ms: int) -> None:
        if self._just_set:  # this `ms` began before the duty was set, so it does not count
            self._just_set = False
        elif self._wait_ms:
            self._wait_ms = max(0, self._wait_ms - ms)
        if self._left_ms > 0:
            self._left_ms -= ms
            if self._left_ms <= 0:
                self._start_note()
            self._sound()

    def _start_note(self) -> None:
        self._hertz = self._left_ms = 0
        if self._next < len(self._tune):
            hertz = round(self._tune[self._next])
            self._hertz = hertz if hertz >= _LOWEST_HERTZ else 0
            self._left_ms = max(1, round(self._tune[self._next + 1]))
            self._next += 2

    def _sound(self) -> None:
        pwm, hertz = self._pwm, self._hertz
        if not pwm or hertz == self._sounding or (hertz and self._wait_ms):
            return
        if not hertz:
            pwm.deinit()
        elif self._sounding:
            pwm.freq(hertz)  # which keeps the duty
        else:
            pwm.init(freq=hertz, duty_u16=_SQUARE_WAVE)
        if hertz:
            self._wait_ms = 1000 // hertz + 2  # a period rounded up, and 1 ms of margin
            self._just_set = True
        self._sounding = hertz
