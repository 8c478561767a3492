"""Times pieces of work against one another."""

from tools.on_board.bench.hardware import real_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Stopwatch:
    """Keeps the least time of each piece. Other load on the machine can only add to a time."""

    def __init__(self) -> None:
        self.least_us: dict[str, float] = {}

    def time(self, name: str, batch: "Callable[[int], None]", count: int) -> None:
        """`batch(count)` does the piece that many times."""
        start = real_time.ticks_us()
        batch(count)
        each = real_time.ticks_diff(real_time.ticks_us(), start) / count
        self.least_us[name] = min(each, self.least_us.get(name, each))
