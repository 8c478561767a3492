"""The hardware layer. The game sees the handheld through one Deck."""

import random
import struct

from framebuf import GS2_HMSB, FrameBuffer
from machine import ADC, PWM, SPI, Pin
from micropython import const

from deck.boards import MATRIXDECK_V1
from deck.button import Button
from deck.panels.serial import SerialPanel
from deck.speaker import Speaker
from deck.stick import Stick

_WIDTH = const(32)
_HEIGHT = const(16)
_FRAME_BYTES = const(128)


class Deck:
    """Call poll(), read `stick` and `a`, draw on `canvas`, call show().

    A pixel of the canvas has two bits: 1 is red, 2 is green, and 3 is both, which looks amber.
    """

    def __init__(self) -> None:
        pins = MATRIXDECK_V1
        self._frame = bytearray(_FRAME_BYTES)
        self._shown = bytearray(_FRAME_BYTES)
        self.canvas = FrameBuffer(self._frame, _WIDTH, _HEIGHT, GS2_HMSB)

        # Left to its default, MISO would claim the speaker's pin.
        spi = SPI(
            2,
            4_000_000,
            firstbit=SPI.LSB,
            sck=Pin(pins["clock"]),
            mosi=Pin(pins["data"]),
            miso=None,
        )
        self._panel = SerialPanel(spi, Pin(pins["latch"], Pin.OUT, value=1))
        self._panel.show(self._shown)

        self.stick = Stick(_adc(pins["stick_x"]), _adc(pins["stick_y"]))
        self.a = Button(Pin(pins["a"], Pin.IN, Pin.PULL_UP))
        # Without a duty, a new PWM sounds at once.
        self.speaker = Speaker(PWM(Pin(pins["speaker"]), freq=1000, duty_u16=0))
        self.seed = random.getrandbits(29)  # MicroPython seeds this from the chip's noise source

    def poll(self, ms: int) -> None:
        """Samples the controls and keeps the tune going. `ms` is the time since the last call."""
        self.stick.poll(ms)
        self.a.poll(ms)
        self.speaker.poll(ms)

    def show(self) -> None:
        """Sends the canvas to the panel, if it has changed."""
        if self._frame != self._shown:
            struct.pack_into("128s", self._shown, 0, self._frame)  # a slice would allocate
            self._panel.show(self._shown)

    def close(self) -> None:
        """Leaves the board dark and silent."""
        self.speaker.close()
        self.canvas.fill(0)
        self._panel.show(self._frame)
        self._panel.close()


def _adc(pin: int) -> ADC:
    return ADC(Pin(pin), atten=ADC.ATTN_11DB)  # the whole 3.3 V range; the default only from 1.26
