"""Panel drivers, a file for each protocol. Only the one in use is imported."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import SPI, Pin, Timer

    from deck.boards import Config

FRAME_BYTES = const(128)


class Panel:
    """A frame is the canvas's buffer: a red and a green bit for each cell, lowest bits first."""

    present = True
    blocks_ms = 0  # how long show() takes, where that is longer than a pass.
    brightness = 0  # from 1 up on a panel that can be dimmed
    one_color = False  # whether red, green and amber are the same light
    shaped = False  # whether a pixel is 4x4 dots. shapes(x, y, color) gives them; None is solid.
    shapes: "Callable[[int, int, int], int] | None" = None
    usual_shapes: "Callable[[int, int, int], int] | None" = None  # one for each colour
    polled = False  # whether it needs poll()
    timer: "Timer | None" = None  # its own, while that runs and wakes the core every ms

    def poll(self, ms: int) -> bool:
        """Lets time pass. Returns whether show() is wanted even if the frame has not changed."""
        return False

    def show(self, frame: bytearray) -> None:
        raise NotImplementedError

    def reshape(self, x: int, y: int, size: int) -> None:
        """Says that a square of pixels has new shapes, though perhaps the same colours."""

    def answers(self) -> bool:
        """False if the panel is known to be missing. Most kinds cannot tell."""
        return True

    def stall(self) -> None:
        """Called before the CPU is busy for long. The panel must be safe until the next show()."""

    def hold(self, held: bool) -> None:
        """Turns the pins' hold on before a light sleep, so that they do not float, or off after."""

    def darken(self) -> None:
        """Goes dark until the next show()."""
        self.show(bytearray(FRAME_BYTES))

    def close(self) -> None:
        """Goes dark and stops."""
        self.darken()


def hold_bus(spi: "SPI", latch: "Pin", bus: "tuple[Pin, ...]", held: bool) -> None:
    """Pin.init() can take a pin away from SPI, so the bus is shut first and opened afresh."""
    latch.init(hold=held)  # type: ignore[call-arg]
    if held:
        spi.deinit()
    for pin in bus:
        pin.init(pin.OUT, value=0, hold=held)  # type: ignore[call-arg]
    if not held:
        spi.init()


def open_panel(config: "Config", chip: str) -> Panel:
    """Returns the panel dark."""
    from deck.panels import factory  # imported here so that Deck can free it after boot

    return factory.open_panel(config, chip)
