"""The ESP32's `time` module, on the virtual clock. The date at power-on is 1 January 2000."""

from host_sim.portable.hardware.arguments import checked_float, checked_int
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.clock import SYSTEM_TICK_MS, TICKS_MAX
from host_sim.portable.hardware.left_out import FakeModule

_DAY = 86_400
_SATURDAY = 5  # the first day


class Time(FakeModule):
    """Every wait goes through the clock's sleep_ms(), which a runner may replace."""

    _name = "time"

    def __init__(self, board: Board) -> None:
        self._board = board
        self._clock = clock = board.clock
        self._spare_us = 0  # slept, but short of the clock's next ms
        self.ticks_ms = clock.ticks_ms
        self.ticks_add = clock.ticks_add
        self.ticks_diff = clock.ticks_diff

    def sleep(self, seconds: float) -> None:
        ms = int(checked_float(seconds) * 1000)
        if ms < 0:
            raise ValueError("a board takes a negative sleep() for a huge one: use max(0, seconds)")
        self.sleep_ms(ms)

    def sleep_ms(self, ms: int) -> None:
        self._clock.halted_ms += max(0, checked_int(ms) - SYSTEM_TICK_MS)  # the rest of it spins
        self._clock.sleep_ms(max(0, checked_int(ms)))

    def sleep_us(self, us: int) -> None:
        us = self._spare_us + max(0, checked_int(us))
        self._spare_us = us % 1000
        self._clock.sleep_ms(us // 1000)

    def ticks_us(self) -> int:
        return (self._clock.ticks_ms() * 1000 + self._spare_us) & TICKS_MAX

    def ticks_cpu(self) -> int:
        return self.ticks_us() * (self._board.cpu_hertz // 1_000_000) & TICKS_MAX

    def time(self) -> int:
        return self._clock.now // 1000

    def time_ns(self) -> int:
        return (self._clock.now * 1000 + self._spare_us) * 1000

    def gmtime(self, seconds: int | None = None) -> tuple[int, ...]:
        days, rest = divmod(self.time() if seconds is None else checked_int(seconds), _DAY)
        month = days // 31 if days > 0 else days // 28  # never too late
        while _days_before(month + 1) <= days:
            month += 1
        date = (2000 + month // 12, month % 12 + 1, days - _days_before(month) + 1)
        day_of_year = days - _days_before(month - month % 12) + 1
        return date + (
            rest // 3600,
            rest // 60 % 60,
            rest % 60,
            (days + _SATURDAY) % 7,
            day_of_year,
        )

    localtime = gmtime  # a board has no time zone

    def mktime(self, moment: tuple[int, ...]) -> int:
        if not isinstance(moment, (tuple, list)) or len(moment) not in (8, 9):
            raise TypeError("mktime needs a tuple of length 8 or 9")
        year, month, day, hour, minute, second = [checked_int(part) for part in moment[:6]]
        days = _days_before((year - 2000) * 12 + month - 1) + day - 1
        return days * _DAY + hour * 3600 + minute * 60 + second


def _days_before(month: int) -> int:
    """From the start of 2000 to the start of a month, where January 2000 is month 0."""
    year, month = divmod(month - 2, 12)  # years that begin in March end with their leap day
    return 60 + year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5
