"""Times each pass of a run, and frames of the baseline in between to set them against."""

import gc
from array import array

from tools.bench.on_board.baseline import WIDTH, TutorialSnake
from tools.bench.on_board.hardware import Pin, real_time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Play = Callable[[str, int, "PassTimer"], object]

_PASSES_A_FRAME = 100
_SUSPECTS = 12
_INTERRUPTED = 1500  # thousandths of a frame: a pass that long has most likely waited for the CPU
_MOST = 0xFFFF  # two bytes a pass, to fit a board's heap


class PassTimer:
    """`play(name, passes, timer)` boots the firmware, and calls tick() for each pass."""

    def __init__(self, passes: int) -> None:
        self._us = array("H", range(passes))
        self._frames_us: dict[int, int] = {}  # by the pass that the frame follows
        pins = [Pin(number, Pin.OUT) for number in range(3)]
        self._baseline = TutorialSnake([WIDTH + 1, WIDTH, 0], WIDTH - 1, *pins)

    def tick(self, app: "Any", at: int) -> None:
        ticks_us = real_time.ticks_us
        start = ticks_us()
        app.tick()
        end = ticks_us()
        self._us[at] = min(_MOST, real_time.ticks_diff(end, start))
        if at in self._frames_us:
            self._frames_us[at] = self._time_frame()

    def search(self, play: "Play", name: str, repeats: int) -> "dict[str, Any]":
        """The passes that seem slowest, and roughly the first one's thousandths of a frame."""
        least = array("H", (_MOST for _ in self._us))
        for run in range(4 * repeats):
            if run >= repeats and max(least) < _INTERRUPTED:
                break
            self._time(play, name, range(0, len(least), _PASSES_A_FRAME))
            for first in self._frames_us:
                frame_us = self._quickest_frame_near(first)
                for at in range(first, min(len(least), first + _PASSES_A_FRAME)):
                    least[at] = min(least[at], 1000 * self._us[at] // frame_us)
        suspects: list[int] = []
        for at in range(len(least)):  # a board has no room to sort them all
            if len(suspects) < _SUSPECTS or least[at] > least[suspects[-1]]:
                suspects.append(at)
                suspects.sort(key=lambda at: -least[at])
                del suspects[_SUSPECTS:]
        return {"name": name, "suspects": suspects, "rough": least[suspects[0]]}

    def recheck(self, play: "Play", name: str, suspects: list[int]) -> list[tuple[int, int]]:
        """The time of each of those passes in one more run, and of a frame straight after it."""
        self._time(play, name, suspects)
        return [(self._us[at], self._frames_us[at]) for at in suspects]

    def _time(self, play: "Play", name: str, frames_after: "Iterable[int]") -> None:
        self._frames_us = dict.fromkeys(frames_after, 0)
        gc.collect()
        play(name, len(self._us), self)

    def _quickest_frame_near(self, at: int) -> int:
        """An interrupted frame would hide a slow pass."""
        return min(self._frames_us.get(at + step * _PASSES_A_FRAME, _MOST) for step in range(-1, 3))

    def _time_frame(self) -> int:
        game = self._baseline
        start = real_time.ticks_us()
        game.move()
        game.draw()
        game.send()
        us: int = real_time.ticks_diff(real_time.ticks_us(), start)
        game.direction = (game.direction + 1) % 4  # round and round a square
        return us
