"""A debounced button."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_RELEASE_MS = const(16)  # longer than a contact bounces


class Button:
    """`pressed` is true for the one pass in which the button goes down; `down` while it stays so.

    A press needs two closed samples in a row, to ignore spikes. A release needs 16 ms open.
    `level` is that of the pin while the button is down.
    """

    def __init__(self, pin: "Pin", level: int = 0) -> None:
        self._pin = pin
        self.level = level
        self._was_closed = pin.value() == level
        self._open_ms = 0
        self.down: bool = self._was_closed  # a button that is held at boot was not pressed
        self.pressed = False

    def poll(self, ms: int) -> bool:
        """Returns whether the button is down."""
        closed = self._pin.value() == self.level
        if not (closed or self._was_closed or self.down):
            return False
        if self.down:
            self.pressed = False
            self._open_ms = 0 if closed or self._was_closed else self._open_ms + ms
            self.down = self._open_ms < _RELEASE_MS
        elif closed and self._was_closed:
            self.down = self.pressed = True
        self._was_closed = closed
        return self.down

    def is_closed(self) -> bool:
        """The contact as it is now, with no debouncing and no branch, for a timer's callback."""
        return self._pin.value() == self.level

    def ignore_press(self) -> None:
        """Marks the button as already down, so that the current press is not reported."""
        self.down = self._was_closed = True
