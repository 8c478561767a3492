"""The simulated handheld: a chip, and the parts that are wired to its pins."""

from host_sim.portable.chips import ESP32
from host_sim.portable.clock import Clock
from host_sim.portable.serial_panel import SerialPanel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

ADC_MAX = 4095
USUAL_REST = 1870

_STICK_PINS = (36, 39)
_BUTTON_PINS = {"a": 32}
_SPEAKER_PIN = 19


class Board:
    def __init__(
        self, rest: tuple[int, int] = (USUAL_REST, USUAL_REST), first_tick: int = 0
    ) -> None:
        self.chip = ESP32
        self.clock = Clock(first_tick)
        self.panel = SerialPanel(data=23, clock=18, latch=5)
        self.on_reset: Callable[[], None] | None = None
        self.analog: dict[int, int] = {}  # what the ADC reads at each pin
        self.grounded: set[int] = set()  # pins that a pressed button pulls low
        self._rest = rest
        self.tilt(0, 0)
        self.reset_chip()

    # What a player does and perceives.

    def tilt(self, x: int, y: int) -> None:
        """Holds the stick over, in percent of its travel. Negative is left and up."""
        for pin, rest, percent in zip(_STICK_PINS, self._rest, (x, y)):
            travel = ADC_MAX - rest if percent > 0 else rest
            self.analog[pin] = rest + travel * percent // 100

    def set_button(self, name: str, down: bool) -> None:
        if down:
            self.grounded.add(_BUTTON_PINS[name])
        else:
            self.grounded.discard(_BUTTON_PINS[name])

    def frame(self) -> bytes:
        return self.panel.frame()

    # What the chip does, through the fake `machine`.

    def reset_chip(self) -> None:
        """Frees every pin. The panel is a part of its own, and keeps what it shows."""
        self.tone = 0
        self.owners: dict[int, str] = {}

    def claim(self, pin: int, owner: str, output: bool = False) -> None:
        if pin in self.chip.flash_pins:
            raise ValueError(f"pin {pin} belongs to the flash")
        if output and pin in self.chip.input_only:
            raise ValueError("pin can only be input")
        if self.owners.setdefault(pin, owner) != owner:
            raise ValueError(f"pin {pin} is claimed by {self.owners[pin]} and by {owner}")

    def release(self, pin: int) -> None:
        self.owners.pop(pin, None)

    def drive(self, pin: int, level: int) -> None:
        if pin == self.panel.latch:
            self.panel.set_latch(level)

    def sound(self, pin: int, hertz: int) -> None:
        if pin == _SPEAKER_PIN:
            self.tone = hertz
