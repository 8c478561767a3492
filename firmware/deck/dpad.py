"""Four buttons in place of a stick."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.button import Button


class ButtonAxis:
    def __init__(self, negative: "Button", positive: "Button") -> None:
        self.negative = negative
        self.positive = positive

    def tilt(self) -> int:
        """In percent, as an Axis gives it."""
        return 100 * (self.positive.down - self.negative.down)

    def is_far_positive(self) -> bool:
        return self.positive.is_closed()


class DPad:
    """Used like a Stick. If two buttons go down in one pass, `dy` is reported in the next."""

    def __init__(self, up: "Button", right: "Button", down: "Button", left: "Button") -> None:
        self.x = ButtonAxis(left, right)
        self.y = ButtonAxis(up, down)
        self._buttons = (up, right, down, left)
        self.dx = self.dy = self._waiting_dy = 0

    @property
    def held_x(self) -> int:
        return self.x.tilt() // 100

    @property
    def held_y(self) -> int:
        return self.y.tilt() // 100

    def poll(self, ms: int) -> bool:
        """Returns whether a push began."""
        for button in self._buttons:
            button.poll(ms)
        return self.read()

    def read(self) -> bool:
        """In place of poll(), for buttons that have been polled in this pass."""
        self.dx = self.x.positive.pressed - self.x.negative.pressed
        dy = self.y.positive.pressed - self.y.negative.pressed or self._waiting_dy
        if self.dx:
            self.dy, self._waiting_dy = 0, dy
        else:
            self.dy, self._waiting_dy = dy, 0
        return self.dx != self.dy
