"""The fake `machine` module.

It is strict: it has little beyond what the firmware uses, and raises where an ESP32 would raise or
would quietly do the wrong thing.
"""

import sys

from host_sim.portable.hardware.arguments import checked_int
from host_sim.portable.hardware.board import ADC_MAX, Board
from host_sim.portable.hardware.left_out import FakeModule, missing
from host_sim.portable.panels import BITS_REVERSED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_NOT_GIVEN: "Any" = object()
_RTC_BYTES = 2048
_SCHEDULER_DEPTH = 8
_ENODEV = 19
_SLOW_SPI_KHZ = 1000  # a faster bus moves a frame in a fraction of the clock's ms, so is not timed


class _Part:
    def __getattr__(self, name: str) -> object:
        raise missing(type(self).__name__, name)


_new_class: "Any" = type
if sys.implementation.name != "micropython":  # which has no metaclasses

    class _PartClass(type):
        """Explains a missing constant, such as Pin.OPEN_DRAIN."""

        def __getattr__(cls, name: str) -> object:
            raise missing(cls.__name__, name)

    _new_class = _PartClass


class Pin(_Part):
    IN = 1
    OUT = 3
    PULL_DOWN = 1
    PULL_UP = 2

    board: Board

    def __init__(
        self, number: int, mode: int = -1, pull: int | None = -1, *, value: int = 0
    ) -> None:
        if checked_int(number) not in self.board.chip.pins:
            raise ValueError("invalid pin")
        self.number = number
        if mode != -1:
            self.init(mode, pull, value=value)

    def init(
        self, mode: int = -1, pull: int | None = -1, *, value: int = 0, hold: bool | None = None
    ) -> None:
        board, number = self.board, self.number
        if board.owners.get(number, "").startswith("SPI"):
            raise ValueError(f"pin {number} is claimed by SPI, and init() could take it away")
        if hold is not None:
            board.held.discard(number)
        if mode != -1:
            self._set_mode(mode, pull, value)
        if hold:
            board.held.add(number)

    def _set_mode(self, mode: int, pull: int | None, value: int) -> None:
        board, number = self.board, self.number
        board.claim(number, "an output" if mode == Pin.OUT else "an input", mode == Pin.OUT)
        if mode == Pin.OUT:
            board.drive(number, value)
        if pull in (Pin.PULL_UP, Pin.PULL_DOWN) and number not in board.chip.input_only:
            board.pulls[number] = int(pull == Pin.PULL_UP)
        elif pull != -1:
            board.pulls.pop(number, None)
        if number == board.held_by_rtc:
            board.held_by_rtc = None

    def value(self, level: int | None = None) -> int | None:
        board, number = self.board, self.number
        if level is not None:
            board.drive(number, level)
            return None
        if board.owners.get(number) == "an output":
            return board.levels[number]
        if board.owners.get(number) != "an input" or number == board.held_by_rtc:
            raise ValueError(f"pin {number} is not set up as an input")
        return board.sense(number)

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)


class ADC(_Part):
    ATTN_0DB = 0
    ATTN_11DB = 3

    board: Board

    def __init__(self, pin: Pin, *, atten: int = ATTN_0DB) -> None:
        if pin.number not in self.board.chip.adc:
            raise ValueError("invalid pin")
        self.board.claim(pin.number, "the ADC")
        self._number = pin.number
        # Without attenuation, the default before MicroPython 1.26, the range ends near 1 V.
        self._gain = 1 if atten == ADC.ATTN_11DB else 3

    def read(self) -> int:
        return min(ADC_MAX, self.board.analog.get(self._number, 0) * self._gain)

    def read_u16(self) -> int:
        reading = self.read()
        return reading << 4 | reading >> 8


class SPI(_Part):
    MSB = 0
    LSB = 1

    board: Board

    def __init__(
        self,
        bus: int,
        baudrate: int = 500_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        firstbit: int = MSB,
        sck: Pin,
        mosi: Pin,
        miso: Pin | None = _NOT_GIVEN,
    ) -> None:
        board = self.board
        if bus not in board.chip.default_miso:
            raise ValueError(f"SPI({bus}) doesn't exist")
        if polarity != phase:
            raise ValueError("the data would change on the rising clock, where the panel reads it")
        if miso is _NOT_GIVEN:
            board.claim(board.chip.default_miso[bus], "SPI's default MISO")
        elif miso:
            board.claim(miso.number, "SPI MISO")
        self._data = mosi.number
        self._clock = sck.number
        self._khz = max(1, checked_int(baudrate) // 1000)
        self._reversed = firstbit == SPI.LSB
        self.init()

    def init(self) -> None:
        self.board.claim(self._clock, "SPI clock", output=True)
        self.board.claim(self._data, "SPI data", output=True)
        self._open = True

    def write(self, buffer: bytes) -> None:
        if not self._open:
            raise OSError("transfer on deinitialized SPI")
        if not buffer:
            raise ValueError("buffer too short")
        if self._data in self.board.held or self._clock in self.board.held:
            raise ValueError("the bus's pins are held")
        panel = self.board.panel
        if self._data == panel.data_pin and self._clock == panel.clock_pin:
            for byte in buffer:
                panel.shift(BITS_REVERSED[byte] if self._reversed else byte)
        self.board.use_bus(len(buffer) * 8000 // self._khz, self._khz <= _SLOW_SPI_KHZ)

    def deinit(self) -> None:
        self._open = False
        self.board.release(self._data)
        self.board.release(self._clock)


class I2C(_Part):
    board: Board

    def __init__(
        self, bus: int, *, scl: Pin, sda: Pin, freq: int = 400_000, timeout: int = 50_000
    ) -> None:
        if bus not in (0, 1):
            raise ValueError(f"I2C({bus}) doesn't exist")
        if not 1000 <= checked_int(freq) <= 400_000:
            raise ValueError("the displays are rated for 400 kHz at most")
        if scl.number == sda.number or checked_int(timeout) <= 0:
            raise ValueError("I2C needs two pins and a timeout")
        if timeout < 20_000:
            raise ValueError("newer builds count it in ticks of 10 ms, so a transfer could fail")
        self._data = sda.number
        self._clock = scl.number
        self._khz = freq // 1000
        for pin in (self._data, self._clock):
            self.board.claim(pin, "I2C", output=True)

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self._transfer(address, b"")]

    def writeto(self, address: int, buffer: bytes) -> int:
        if not self._transfer(address, buffer):
            raise OSError(_ENODEV)
        return len(buffer)

    def writevto(self, address: int, buffers: "list[bytes]") -> int:
        return self.writeto(address, b"".join([bytes(buffer) for buffer in buffers]))

    def _transfer(self, address: int, buffer: bytes) -> bool:
        board, panel = self.board, self.board.panel
        if not 0 <= checked_int(address) < 0x80:
            raise ValueError("an address has seven bits")
        if not board.owners.get(self._data) == board.owners.get(self._clock) == "I2C":
            raise ValueError("a pin has been taken from the I2C bus")
        if self._data in board.held or self._clock in board.held:
            raise ValueError("the bus's pins are held")
        answered = False
        if self._data == panel.data_pin and self._clock == panel.clock_pin:
            answered = panel.transfer(address, buffer)
        elif self._data == panel.data_pin or self._clock == panel.data_pin:
            panel.shift(address << 1)  # noise, to a panel that is wired otherwise
        # Each byte has a ninth bit for the answer. The start and the stop take one each.
        bits = 9 * (1 + len(buffer) * answered) + 2
        board.use_bus(-(-bits * 1000 // self._khz), True)
        return answered


class PWM(_Part):
    board: Board

    def __init__(self, pin: Pin, *, freq: int = 5000, duty_u16: int = 32768) -> None:
        self._number = pin.number
        self._open = False
        self._busy_until = 0
        self.init(freq=freq, duty_u16=duty_u16)
        if not duty_u16:  # the rest of a boot takes no time here, and seconds on a board
            self._busy_until = 0

    def init(self, *, freq: int, duty_u16: int) -> None:
        self.board.claim(self._number, "PWM", output=True)
        self._open = True
        self._update(freq, duty_u16)

    def freq(self, hertz: int) -> None:
        self._update(hertz, self._duty)

    def duty_u16(self, duty: int) -> None:
        self._update(self._hertz, duty)

    def deinit(self) -> None:
        self._open = False
        self.board.sound(self._number, 0)
        self.board.release(self._number)

    def _update(self, hertz: int, duty: int) -> None:
        if not 0 < checked_int(hertz) <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        if not 0 <= checked_int(duty) <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        if not self._open:
            raise RuntimeError("PWM is inactive")
        now = self.board.clock.now
        if now < self._busy_until and self.board.checks_duty_updates:
            raise ValueError("a second duty update within one period spins with interrupts off")
        self._busy_until = now + (999 + hertz) // hertz
        self._hertz: int = hertz
        self._duty: int = duty
        self.board.sound(self._number, hertz if 0 < duty < 65535 else 0)


class Timer(_Part):
    board: Board

    def __init__(self, number: int) -> None:
        if not 0 <= number < 4:
            raise ValueError(f"Timer({number}) doesn't exist")
        self.number = number

    def init(self, *, freq: int, callback: "Callable[[Timer], None]") -> None:
        if not 0 < freq <= 1000 or 1000 % freq:
            raise ValueError("the virtual clock counts in whole ms")
        clock = self.board.clock
        if any(timer.number == self.number for timer in clock.timers):
            raise ValueError("the timer is set up already")
        self._period_ms = 1000 // freq
        self._callback = callback
        self._due = clock.now + self._period_ms
        clock.timers.append(self)

    def deinit(self) -> None:
        if self in self.board.clock.timers:
            self.board.clock.timers.remove(self)

    def next_due(self, earliest: int) -> int:
        return earliest + (self._due - earliest) % self._period_ms

    def times_due(self, start: int, ms: int) -> int:
        return (start + ms - self.next_due(start + 1)) // self._period_ms + 1

    def run_if_due(self) -> None:
        late = self.board.clock.now - self._due
        if late >= 0:
            self._due += late + self._period_ms
            self._callback(self)
            if late:  # what the scheduler queued during a stall runs in a burst
                for _ in range(min(late // self._period_ms, _SCHEDULER_DEPTH - 1)):
                    self._callback(self)


class RTC(_Part):
    board: Board

    def memory(self, data: bytes | None = None) -> bytes | None:
        if data is None:
            return self.board.rtc_memory
        if len(data) > _RTC_BYTES:
            raise ValueError("buffer too long")
        self.board.rtc_memory = bytes(data)
        return None


class Machine(FakeModule):
    """One board's `machine`. Each has classes of its own, so boards do not share state."""

    _name = "machine"

    def __init__(self, board: Board) -> None:
        self._board = board
        for part in (Pin, ADC, SPI, I2C, PWM, RTC, Timer):
            setattr(self, part.__name__, _new_class(part.__name__, (part,), {"board": board}))

    def freq(self, hertz: int | None = None) -> int | None:
        if hertz is None:
            return self._board.cpu_hertz
        if checked_int(hertz) not in (20_000_000, 40_000_000, 80_000_000, 160_000_000, 240_000_000):
            raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
        self._board.cpu_hertz = hertz
        return None

    def idle(self) -> None:
        """Waits for the next thing that can happen, which here is the clock's next ms."""
        self._board.clock.sleep_ms(1)

    def bitstream(self, pin: Pin, encoding: int, timing: tuple[int, ...], data: bytes) -> None:
        board = self._board
        if encoding != 0:
            raise ValueError("encoding")
        if len(timing) != 4:
            raise ValueError("requested length 4")
        if not (250 <= timing[0] <= 550 and 650 <= timing[2] <= 950):
            raise ValueError("a WS2812 would misread these pulses")
        if pin.number in board.held:
            raise ValueError("the pin is held")
        board.drive(pin.number, 0)
        if pin.number == board.panel.data_pin:
            board.panel.pulses(data)
        ms = len(data) * (timing[0] + timing[1]) * 8 // 1_000_000
        board.interrupts_in_pulses += board.clock.interrupts_within(ms)
        board.clock.stall(ms)

    def lightsleep(self) -> None:
        """Returns at once. The simulator runs no further pass until the board wakes."""
        board = self._board
        if board.wake_pin is None:
            raise ValueError("nothing could wake the board")
        if board.tone:
            raise ValueError("PWM stops in light sleep, and could leave the speaker's pin high")
        if board.chip.floats_in_sleep:
            board.float_outputs()
            if board.wake_pin not in board.held:
                board.pulls.pop(board.wake_pin, None)
        board.asleep = board.sense(board.wake_pin) != board.wake_level
        board.held_by_rtc = board.wake_pin

    def soft_reset(self) -> None:
        """As on the chip, this only raises. The reset follows if nothing catches it."""
        raise SystemExit

    def reset(self) -> None:
        self._board.reset_chip()
        if self._board.on_reset:
            self._board.on_reset()
