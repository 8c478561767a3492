"""The simulated handheld: a chip, and the parts that are wired to its pins."""

from host_sim.portable.hardware.clock import TICKS_MAX, Clock
from host_sim.portable.hardware.wiring import S3, V1
from host_sim.portable.panels import find_models

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from host_sim.portable.hardware.wiring import Wiring

ADC_MAX = 4095
USUAL_REST = 1870
_DPAD_PERCENT = 50  # a tilt that presses one of four buttons
_NOISE = b"\x5a\x3c\x99" * 48  # enough to fill any panel's chain
_MODELS = find_models()


class _Esp32:
    """What each pin of the chip can do, after MicroPython's ports/esp32."""

    description = "Generic ESP32 module with ESP32"  # as os.uname() gives it
    pins = [pin for pin in range(40) if pin not in (20, 24, 28, 29, 30, 31)]
    flash_pins = list(range(6, 12))
    input_only = list(range(34, 40))  # these have no pull resistors either
    adc = [0, 2, 4, 12, 13, 14, 15, 25, 26, 27] + list(range(32, 40))
    rtc = adc  # these can wake the chip
    default_miso = {1: 12, 2: 19}  # by SPI bus
    floats_in_sleep = False  # every pin that is not held


class _Esp32S3:
    description = "Generic ESP32S3 module with ESP32S3"
    pins = list(range(22)) + list(range(26, 49))
    flash_pins = list(range(26, 33))
    input_only = ()
    adc = list(range(1, 21))
    rtc = list(range(22))
    default_miso = {1: 13, 2: 37}
    floats_in_sleep = True


class Board:
    def __init__(
        self,
        wiring: "Wiring" = V1,
        rest: tuple[int, int] = (USUAL_REST, USUAL_REST),
        first_tick: int = 0,
    ) -> None:
        self.wiring = wiring
        self.chip = _Esp32S3 if wiring["board"] == S3["board"] else _Esp32
        self.clock = Clock(first_tick)
        self.panel = _MODELS[wiring["panel"]["type"]](wiring, self.clock)
        self.on_reset: Callable[[], None] | None = None
        self.on_sense: Callable[[int], None] | None = None  # is told each pin that is read
        self.rtc_memory = b""  # machine's resets keep it; the reset button and a power cut do not
        self.checks_duty_updates = True  # that a PWM gets only one in each period
        self.analog: dict[int, int] = {}  # what the ADC reads at each pin
        self.pressed: set[int] = set()  # the pins of the buttons that are down
        self.levels = bytearray(max(self.chip.pins) + 1)  # what each output was last set to
        self.driven: set[int] = set()  # every pin that was ever an output
        self.floated: set[int] = set()  # every output that was let go in a light sleep
        self.bus_us = 0  # how long SPI and I2C have been busy; it wraps as the ticks do
        self.interrupts_in_pulses = 0  # of timers, in bitstream(); each could garble a frame
        self._spare_us = 0
        self.tilts = [(0, 0), (0, 0)]
        self._rest = rest
        self._sticks = (wiring["stick"], wiring["stick2"])
        self._buttons = dict(wiring["buttons"])
        for index, click in enumerate(("click", "click2")):
            self._buttons[click] = self._sticks[index] and self._sticks[index]["click"]
            self.tilt(0, 0, index)
        pins = list(self._buttons.values()) + list((wiring.get("dpad") or {}).values())
        high = wiring.get("pressed_high") or ()
        self._high = pins if high is True else high
        # These have a resistor of their own. Any other button is a bare switch.
        self._modules = [
            pin for pin in pins if wiring.get("modules") or pin in self.chip.input_only
        ]
        self.reset_chip()

    # What a player does and perceives. A part that the board lacks does nothing.

    def tilt(self, x: int, y: int, stick: int = 0) -> None:
        """Holds a stick over, in percent of its travel. Negative is left and up."""
        wired = self._sticks[stick]
        if not (wired or stick) and self.wiring.get("dpad"):
            self.tilts[stick] = (x, y)
            for way, percent in (("up", -y), ("right", x), ("down", y), ("left", -x)):
                self._press(self.wiring["dpad"][way], percent >= _DPAD_PERCENT)
        elif wired:
            self.tilts[stick] = (x, y)
            percents = [-x if wired["invert_x"] else x, -y if wired["invert_y"] else y]
            if wired["swap"]:
                percents.reverse()
            for axis, rest, percent in zip("xy", self._rest, percents):
                travel = ADC_MAX - rest if percent > 0 else rest
                self.analog[wired[axis]] = rest + travel * percent // 100

    def set_button(self, name: str, down: bool) -> None:
        self._press(self._buttons[name], down)

    def _press(self, pin: int | None, down: bool) -> None:
        if pin is not None and down:
            self.pressed.add(pin)
            self.asleep &= pin != self.wake_pin
        elif pin is not None:
            self.pressed.discard(pin)

    def is_down(self, name: str) -> bool:
        return self._buttons[name] in self.pressed

    def frame(self) -> bytes:
        return self.panel.frame()

    # What the chip does, through the fake modules.

    def reset_chip(self) -> None:
        """Frees every pin. The panel keeps what it shows, unless it has a reset pin."""
        self.tone = 0
        self.cpu_hertz = 160_000_000
        self.owners: dict[int, str] = {}
        self.pulls: dict[int, int] = {}  # the level that each pin's own resistor pulls it to
        self.held: set[int] = set()  # these keep their level, whatever they are told
        self.asleep = False
        self.wake_pin: int | None = None
        self.wake_level = 0
        self.held_by_rtc: int | None = None
        self.clock.timers.clear()
        if self.panel.reset_pin is not None:
            self.panel.set_reset(0)

    def sense(self, pin: int) -> int:
        """An input's level. One that floats reads as pressed, so that a forgotten pull shows."""
        if self.on_sense:
            self.on_sense(pin)
        closed = int(pin in self._high)
        if pin in self.pressed:
            return closed
        if pin in self._modules:
            return 1 - closed
        return self.pulls.get(pin, closed)

    def claim(self, pin: int, owner: str, output: bool = False) -> None:
        if pin in self.chip.flash_pins:
            raise ValueError(f"pin {pin} belongs to the flash")
        if output and pin in self.chip.input_only:
            raise ValueError("pin can only be input")
        # A bus may take over a plain output, as when one panel driver follows another. I2C cannot
        # be shut, so anything may take its pins. Setup tries a pin for a button, then for a stick.
        before = self.owners.get(pin, owner)
        if before != owner and not (
            before == "I2C"
            or (before == "an output" and (output or owner == "an input"))
            or {before, owner} == {"an input", "the ADC"}
        ):
            raise ValueError(f"pin {pin} is claimed by {self.owners[pin]} and by {owner}")
        self.owners[pin] = owner
        if output:
            self.driven.add(pin)

    def release(self, pin: int) -> None:
        self.owners.pop(pin, None)

    def drive(self, pin: int, level: int) -> None:
        if self.owners.get(pin) != "an output":
            raise ValueError(f"pin {pin} is not set up as an output")
        self.levels[pin] = bool(level)
        if pin == self.panel.latch_pin and pin not in self.held:
            self.panel.set_latch(level)
        if pin == self.panel.reset_pin and pin not in self.held:
            self.panel.set_reset(level)

    def use_bus(self, us: int, timed: bool) -> None:
        """Counts a transfer. If it is `timed`, the clock moves on by each ms that is completed."""
        self.bus_us = (self.bus_us - TICKS_MAX - 1 + us) & TICKS_MAX
        if timed:
            self._spare_us += us
            self.clock.stall(self._spare_us // 1000)
            self._spare_us %= 1000

    def sound(self, pin: int, hertz: int) -> None:
        if pin == self.wiring["speaker"] and pin not in self.held:
            self.tone = hertz

    def float_outputs(self) -> None:
        """The panel's lines have no pull resistors, so one that is let go picks up noise."""
        panel, floating = self.panel, self.driven - self.held
        self.floated |= floating
        if panel.reset_pin in floating:
            panel.set_reset(0)
        if panel.latch_pin in floating:
            panel.set_latch(0)
        if panel.data_pin in floating:
            for byte in _NOISE:
                panel.shift(byte)
        if panel.latch_pin in floating:
            panel.set_latch(1)
