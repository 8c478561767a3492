"""The fake `machine` module.

It is strict: it has only what the firmware uses, and raises where an ESP32 would raise or would
quietly do the wrong thing.
"""

from host_sim.portable.board import ADC_MAX, Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_NOT_GIVEN: "Any" = object()
_BITS_REVERSED = bytes(
    [sum([(byte >> bit & 1) << 7 - bit for bit in range(8)]) for byte in range(256)]
)


class Pin:
    IN = 1
    OUT = 3
    PULL_UP = 2

    board: Board

    def __init__(
        self, number: int, mode: int = -1, pull: int | None = None, *, value: int = 0
    ) -> None:
        chip = self.board.chip
        if number not in chip.pins:
            raise ValueError("invalid pin")
        self.number = number
        self._mode = mode
        self._pulled_up = pull == Pin.PULL_UP and number not in chip.input_only
        if mode == Pin.OUT:
            self.board.claim(number, "an output", output=True)
            self.value(value)
        elif mode == Pin.IN:
            self.board.claim(number, "an input")

    def value(self, level: int | None = None) -> int | None:
        if level is None:
            if self._mode != Pin.IN:
                raise ValueError("the pin was not set up as an input")
            # A floating pin reads low, so a forgotten pull-up looks like a held button.
            return int(self._pulled_up and self.number not in self.board.grounded)
        if self._mode != Pin.OUT:
            raise ValueError("the pin was not set up as an output")
        self.board.drive(self.number, level)
        return None


class ADC:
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


class SPI:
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
        board.claim(sck.number, "SPI clock", output=True)
        board.claim(mosi.number, "SPI data", output=True)
        self._data = mosi.number
        self._clock = sck.number
        self._reversed = firstbit == SPI.LSB
        self._open = True

    def write(self, buffer: bytes) -> None:
        if not self._open:
            raise OSError("transfer on deinitialized SPI")
        panel = self.board.panel
        if self._data == panel.data and self._clock == panel.clock:
            for byte in buffer:
                panel.shift(_BITS_REVERSED[byte] if self._reversed else byte)

    def deinit(self) -> None:
        self._open = False
        self.board.release(self._data)
        self.board.release(self._clock)


class PWM:
    board: Board

    def __init__(self, pin: Pin, *, freq: int = 5000, duty_u16: int = 32768) -> None:
        self.board.claim(pin.number, "PWM", output=True)
        self._number = pin.number
        self._open = True
        self._duty = 0
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        if not 0 < hertz <= 40_000_000:
            raise ValueError("frequency must be from 1Hz to 40MHz")
        self._hertz = hertz
        self._sound()

    def duty_u16(self, duty: int) -> None:
        if not 0 <= duty <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        self._duty = duty
        self._sound()

    def deinit(self) -> None:
        self._open = False
        self.board.sound(self._number, 0)
        self.board.release(self._number)

    def _sound(self) -> None:
        if not self._open:
            raise RuntimeError("PWM is inactive")
        self.board.sound(self._number, self._hertz if self._duty else 0)


class Machine:
    """One board's `machine`. Each has classes of its own, so boards do not share state."""

    def __init__(self, board: Board) -> None:
        self._board = board
        for part in (Pin, ADC, SPI, PWM):
            setattr(self, part.__name__, type(part.__name__, (part,), {"board": board}))

    def reset(self) -> None:
        self._board.reset_chip()
        if self._board.on_reset:
            self._board.on_reset()
