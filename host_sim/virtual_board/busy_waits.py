"""Only a sleep moves the virtual clock, so a loop that watches it is made to sleep."""

from host_sim.portable.hardware.clock import Clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BUSY_READS = 200  # with no time passing. They then count as _BUSY_MS.
_BUSY_MS = 4


class BusyWaits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._now = self._reads = 0

    def watch_time(self, time_module: object) -> None:
        for name in ("ticks_ms", "ticks_us", "ticks_cpu", "time", "time_ns"):
            setattr(time_module, name, self._watched(getattr(time_module, name)))

    def count_read(self) -> None:
        self._reads = self._reads + 1 if self._now == self._clock.now else 0
        self._now = self._clock.now
        if self._reads >= _BUSY_READS:
            self._reads = 0
            self._clock.sleep_ms(_BUSY_MS)

    def _watched(self, read: "Callable[[], int]") -> "Callable[[], int]":
        def watched_read() -> int:
            self.count_read()
            return read()

        return watched_read
