"""A debounced button, low when pressed."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin

_RELEASE_MS = const(16)  # longer than a contact bounces


class Button:
    """`pressed` is true for the one pass in which the button goes down; `down` while it stays so.

    A press needs two low samples in a row, to ignore spikes. A release needs 16 ms of high ones.
    """

    def __init__(self, pin: "Pin") -> None:
        self._pin = pin
        self._was_low = not pin.value()
        self._high_ms = 0
        self.down = self._was_low  # a button that is held at boot was not pressed
        self.pressed = False

    def poll(self, ms: int) -> bool:
        """Returns whether the button is down."""
        low = not self._pin.value()
        if not (low or self._was_low or self.down):
            return False
        if self.down:
            self.pressed = False
            self._high_ms = 0 if low or self._was_low else self._high_ms + ms
            self.down = self._high_ms < _RELEASE_MS
        elif low and self._was_low:
            self.down = self.pressed = True
        self._was_low = low
        return self.down

    def ignore_press(self) -> None:
        """Marks the button as already down, so that the current press is not reported."""
        self.down = self._was_low = True
