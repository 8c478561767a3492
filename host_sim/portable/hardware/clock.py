"""The virtual clock. A program reaches it through fake_time.py."""

from host_sim.portable.hardware.arguments import checked_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    class Timer(Protocol):
        number: int

        def run_if_due(self) -> None: ...

        def next_due(self, earliest: int) -> int: ...

        def times_due(self, start: int, ms: int) -> int: ...


# Ticks wrap at 2^30. That number itself would allocate on a 32-bit build, so only its mask appears.
TICKS_MAX = 0x3FFFFFFF
_HALF = 0x20000000
SYSTEM_TICK_MS = 10


class Clock:
    def __init__(self, first_tick: int = 0) -> None:
        self.now = 0
        self.halted_ms = 0  # how much of that time the core has rested
        self.wake_ups = 0  # how many timer interrupts came while it rested
        self.on_sleep: Callable[[int], None] | None = None
        self.timers: list[Timer] = []
        self._first_tick = first_tick

    def advance(self, ms: int) -> None:
        end = self.now + ms
        while self.timers and self.now < end:
            self.now += 1
            for timer in self.timers:
                timer.run_if_due()
        self.now = end

    def stall(self, ms: int) -> None:
        """Lets time pass with no callback running, as in a flash write."""
        self.now += ms

    def sleep_ms(self, ms: int) -> None:
        self.advance(ms)
        if self.on_sleep:
            self.on_sleep(ms)

    def halt(self, ms: int) -> None:
        """Rests for at least `ms`: only a timer or the system's tick wakes the core."""
        earliest = self.now + ms
        end = earliest + -earliest % SYSTEM_TICK_MS if ms else earliest
        for timer in self.timers:
            end = min(end, timer.next_due(earliest))
        self.halted_ms += end - self.now
        self.wake_ups += self.interrupts_within(end - self.now)
        self.sleep_ms(end - self.now)

    def interrupts_within(self, ms: int) -> int:
        """How many the timers will raise in the next `ms`, even if their callbacks must wait."""
        count = 0
        for timer in self.timers:
            count += timer.times_due(self.now, ms)
        return count

    def ticks_ms(self) -> int:
        return (self._first_tick - TICKS_MAX - 1 + self.now) & TICKS_MAX

    def ticks_add(self, ticks: int, delta: int) -> int:
        if not -_HALF < checked_int(delta) < _HALF:
            raise OverflowError("ticks interval overflow")
        if delta > 0:
            ticks = ticks - TICKS_MAX - 1
        return (ticks + delta) & TICKS_MAX

    def ticks_diff(self, later: int, earlier: int) -> int:
        difference = (later - earlier) & TICKS_MAX
        return difference if difference < _HALF else difference - TICKS_MAX - 1
