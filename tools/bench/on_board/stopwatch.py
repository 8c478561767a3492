"""Times pieces of work in alternating batches. The PC takes the ratios: see tools/bench."""

from tools.bench.on_board.hardware import real_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Stopwatch:
    """Time each piece once a round, so that times at the same index are neighbours."""

    def __init__(self) -> None:
        self._us: dict[str, list[float]] = {}

    def time(self, name: str, batch: "Callable[[int], None]", count: int) -> None:
        """`batch(count)` does the piece that many times."""
        start = real_time.ticks_us()
        batch(count)
        each = real_time.ticks_diff(real_time.ticks_us(), start) / count
        self._us.setdefault(name, []).append(each)

    def pairs(self, name: str, other: str) -> list[tuple[float, float]]:
        return list(zip(self._us[name], self._us[other]))
