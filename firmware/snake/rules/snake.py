"""One snake: its body, and the turns that wait."""

from array import array

from micropython import const

from snake.rules.field import BODY, NOWHERE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.field import Field

_NO_TURN = const(-1)


class Snake:
    def __init__(self, number: int, cells: int) -> None:
        self.number = number
        self._ring = array("H", range(cells + 1))  # the head moves before the tail does
        self._head_at = self.length = self.head = self.neck = 0
        self.heading = 0  # of the last move
        self.aim = 0  # of the next
        self._then = _NO_TURN  # of the one after
        self.wins = 0
        self.to_shed = 0
        self.spared = False  # it has had its move of grace
        # What the last step did.
        self.target = self.vacated = self.shed = NOWHERE
        self.crashed = False

    def steer(self, heading: int) -> None:
        """Queues a turn. Going straight on, reversing and a third turn are ignored."""
        if (heading ^ self.aim) & 1:  # at right angles
            if self.aim == self.heading:
                self.aim = heading
            elif self._then == _NO_TURN:
                self._then = heading

    def forget_turns(self) -> None:
        self.aim = self.heading
        self._then = _NO_TURN

    def segment(self, index: int) -> int:
        """The cell that lies `index` places behind the head."""
        return self._ring[self._head_at - index]  # a negative index wraps round the ring

    def lay(self, field: "Field", head: int, heading: int, length: int) -> None:
        """Puts a snake of no length on the field, lying straight."""
        self.heading = heading
        self.forget_turns()
        self.to_shed = 0
        self.spared = self.crashed = False
        self.vacated = self.shed = NOWHERE
        for _ in range(length - 1):
            head = field.neighbour(head, heading ^ 2)
        for _ in range(length):
            self.grow_into(field, head)
            head = field.neighbour(head, heading)

    def grow_into(self, field: "Field", cell: int) -> None:
        field.put(cell, BODY + self.number)
        self.neck = self.head
        at = self._head_at = (self._head_at + 1) % len(self._ring)
        self._ring[at] = self.head = cell
        self.length += 1
        self.heading = self.aim
        if self._then != _NO_TURN:
            self.aim = self._then
            self._then = _NO_TURN

    def drop_tail(self, field: "Field") -> int:
        length = self.length = self.length - 1
        cell = self._ring[self._head_at - length]
        field.vacate(cell)
        return cell
