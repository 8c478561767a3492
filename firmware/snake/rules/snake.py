"""One snake: its body, and the turns that wait."""

from array import array

from micropython import const

_NO_TURN = const(-1)


class Snake:
    def __init__(self, capacity: int, heading: int) -> None:
        self._ring = array("H", range(capacity))
        self._head_at = 0
        self.length = 0
        self.head = 0
        self.heading = heading
        self._first_turn = self._second_turn = _NO_TURN

    def steer(self, heading: int) -> None:
        """Queues a turn. Going straight on, reversing and a third turn are ignored."""
        if self._first_turn == _NO_TURN:
            if (heading ^ self.heading) & 1:
                self._first_turn = heading
        elif self._second_turn == _NO_TURN and (heading ^ self._first_turn) & 1:
            self._second_turn = heading

    def forget_turns(self) -> None:
        self._first_turn = self._second_turn = _NO_TURN

    def take_turn(self) -> None:
        if self._first_turn != _NO_TURN:
            self.heading = self._first_turn
            self._first_turn = self._second_turn
            self._second_turn = _NO_TURN

    def segment(self, index: int) -> int:
        """The cell that lies `index` places behind the head."""
        return self._ring[self._head_at - index]  # a negative index wraps round the ring

    def push_head(self, cell: int) -> None:
        self._head_at = (self._head_at + 1) % len(self._ring)
        self._ring[self._head_at] = self.head = cell
        self.length += 1

    def pop_tail(self) -> int:
        self.length -= 1
        return self._ring[self._head_at - self.length]
