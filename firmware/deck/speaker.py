"""Plays tunes on a PWM pin without blocking."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import PWM

_SQUARE_WAVE = const(32768)


class Speaker:
    def __init__(self, pwm: "PWM | None") -> None:
        self.present = pwm is not None
        self._pwm = pwm
        self._tune: tuple[int, ...] = ()
        self._next = 0
        self._left_ms = 0

    def play(self, tune: tuple[int, ...]) -> None:
        """Starts a tune in place of the current one: Hz, ms, Hz, ms and so on. 0 Hz is a rest."""
        self._tune = tune
        self._next = 0
        self._start_note()

    def poll(self, ms: int) -> None:
        if self._left_ms > 0:
            self._left_ms -= ms
            if self._left_ms <= 0:
                self._start_note()

    def close(self) -> None:
        self.play(())
        if self._pwm:
            self._pwm.deinit()

    def _start_note(self) -> None:
        if not self._pwm:
            return
        hertz = self._left_ms = 0
        if self._next < len(self._tune):
            hertz = self._tune[self._next]
            self._left_ms = self._tune[self._next + 1]
            self._next += 2
        if hertz:  # freq(0) raises, so silence is made by duty
            self._pwm.freq(hertz)
        self._pwm.duty_u16(_SQUARE_WAVE if hertz else 0)
