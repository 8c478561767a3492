"""A breadth-first search of the free cells, done a few cells at a time."""

from array import array

from micropython import const

from snake.rules.field import NOWHERE, WALL

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.field import Field

FAR = const(255)
_CELLS_A_CALL = const(8)
_QUEUE = const(128)  # holds only the flood's rim
_STAMPS = const(255)


class Flood:
    def __init__(self, field: "Field") -> None:
        self._field = field
        # Each flood marks its cells with a new stamp, so that none has to clear the field first.
        self._stamps = bytearray(field.size)
        self._stamp = self._last_stamp = 1
        self._wipe_at = 0
        self._steps = bytearray(field.size)
        self._queue = array("H", range(_QUEUE))
        self._done = self.count = 0  # the cells spread from, and the cells reached
        self.source = NOWHERE

    def start(self, source: int) -> None:
        stamps = self._stamps
        for _ in range(len(stamps) // _STAMPS + 1):  # wipes each stamp before it is used again
            self._wipe_at = (self._wipe_at + 1) % len(stamps)
            stamps[self._wipe_at] = 0
        stamp = self._stamp % _STAMPS + 1
        self._last_stamp = self._stamp if source == self.source else stamp
        self._stamp = stamps[source] = stamp
        self.source = self._queue[0] = source
        self._steps[source] = self._done = 0
        self.count = 1

    def fence_off(self, cell: int) -> None:
        """Keeps this flood out of a cell."""
        self._stamps[cell] = self._stamp
        self._steps[cell] = FAR

    def finished(self) -> bool:
        return self._done == self.count

    def spread(self) -> None:
        field = self._field
        cells = field.cells
        stamps = self._stamps
        stamp = self._stamp
        queue = self._queue
        done = self._done
        count = self.count
        stop = done + _CELLS_A_CALL
        while done < count and done < stop:
            cell = queue[done % _QUEUE]
            done += 1
            steps = min(self._steps[cell] + 1, FAR - 1)
            for heading in range(4):
                other = field.neighbour(cell, heading)
                if other != NOWHERE and stamps[other] != stamp:
                    stamps[other] = stamp
                    self._steps[other] = steps
                    if cells[other] < WALL and count - done < _QUEUE:
                        queue[count % _QUEUE] = other
                        count += 1
        self._done = done
        self.count = count

    def steps_to(self, cell: int) -> int:
        """From the source to a cell in or beside the flood, or else FAR.

        Where this flood has not come yet, the last one answers if it had the same source.
        """
        stamp = self._stamps[cell]
        if stamp == self._stamp or stamp == self._last_stamp:
            return self._steps[cell]
        return FAR
