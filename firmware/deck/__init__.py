"""The hardware layer. The game sees the handheld through one Deck."""

import random
import select
import struct
import sys
from time import sleep_ms

import esp32
from framebuf import GS2_HMSB, FrameBuffer
from machine import PWM, Pin, Timer, lightsleep

from deck.button import Button
from deck.panels import FRAME_BYTES, open_panel
from deck.speaker import Speaker
from deck.stick import Stick
from on_demand import Borrowed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Literal

    from deck.boards import Config
    from deck.dpad import DPad

WIDTH = 32  # of the canvas, in pixels
HEIGHT = 16
PASS_MS = 4  # from one reading of the controls to the next
SLEEP_AFTER_MS = 180_000  # without any input
# An OSError's number if there is no such file: ENOENT and ENOTDIR, on a board and in a browser.
FILE_MISSING = (2, 20, 44, 54)


class _Missing:
    """Stands for a button or a stick that the board lacks. It is false, and never moves."""

    pressed = down = False
    dx = dy = held_x = held_y = 0

    def __bool__(self) -> "Literal[False]":
        return False


_MISSING = _Missing()


class Deck:
    """Call poll(), read the sticks and buttons, draw on `canvas`, call show(), and rest().

    A pixel of the canvas has two bits: 1 is red, 2 is green, and 3 is both, which looks amber.
    `stick` may be a DPad of four buttons, which has the same attributes.
    Where the board lacks a part, `stick2` or `b` is false, or a name is not in `buttons`.
    `fault` is what was wrong with deck.json, or "". If the panel's settings cannot be trusted, no
    pin is driven and `panel.present` is False.
    """

    game_name = "program"  # what save() and load() go by; the loader sets it
    import_module: "Any" = __import__  # the loader sets one that a game's files cannot mislead
    latest: "Any" = None  # the Deck that was opened last

    def __new__(cls, config: "Config | None" = None) -> "Deck":
        """There is one set of hardware, so Deck() gives the one that is open already, if any."""
        if Deck.latest and not Deck.latest.closed and config is None:
            return Deck.latest  # type: ignore[no-any-return]
        return super().__new__(cls)

    def __init__(self, config: "Config | None" = None) -> None:
        self.opened_again = self is Deck.latest  # by a program with a loop of its own
        if self.opened_again:
            return
        with Borrowed():
            from deck import note
            from deck.config import load, this_chip
            from deck.steering import open_buttons, open_dpad, open_stick

            config = config or load()
            self.panel = open_panel(config, this_chip())
            # What the program before the last reset has left for this one. Each may be "".
            self.chosen_game, self.ended_game, self.ended_game_fault = note.take()
            self.stick = open_stick(config["stick"]) if config["stick"] else open_dpad(config)
            self.stick2 = open_stick(config["stick2"]) if config["stick2"] else _MISSING
            self.buttons = open_buttons(config)
        self.fault: str = config.get("fault", "")
        self._frame = bytearray(FRAME_BYTES)
        self._shown = bytearray(FRAME_BYTES)
        self._resend = False
        self._polled = self.panel.polled
        self.canvas = FrameBuffer(self._frame, WIDTH, HEIGHT, GS2_HMSB)

        self.a = self.buttons["a"]
        self.b = self.buttons.get("b") or _MISSING
        self._a_pin = Pin(config["buttons"]["a"])
        self._controls: list[Stick | DPad | Button] = [self.stick]
        self._controls += self.buttons.values()
        if self.stick2:
            self._controls.append(self.stick2)
        # Without a second stick, player 2 steers with the four buttons, and the click pauses.
        self.buttons_steer = not self.stick2 and {"b", "x", "y", "click"} <= set(self.buttons)
        self.pause_with_two = self.buttons["click"] if self.buttons_steer else self.a
        self.touched = False  # whether this pass saw a push, or a button down

        pin = self._speaker_pin = None if config["speaker"] is None else Pin(config["speaker"])
        # Without a duty, a new PWM sounds at once.
        self.speaker = Speaker(None if pin is None else PWM(pin, freq=1000, duty_u16=0))
        self.seed = random.getrandbits(29)  # MicroPython seeds this from the chip's noise source
        self._nothing = select.poll()
        self._waker: Timer | None = None
        self.closed = False
        Deck.latest = self

    def poll(self, ms: int) -> None:
        """Samples the controls and keeps the tune going. `ms` is the time since the last call."""
        if ms < 0:  # the comparison also raises TypeError at once, if `ms` is not a number
            ms = 0
        self.touched = False
        for control in self._controls:
            if control.poll(ms):
                self.touched = True
        self.speaker.poll(ms)
        if self._polled and self.panel.poll(ms):
            self._resend = True

    def show(self) -> None:
        """Sends the canvas to the panel, if it has changed. An OLED may take several passes."""
        if self._frame != self._shown or self._resend:
            self._resend = False
            struct.pack_into("128s", self._shown, 0, self._frame)  # a slice would allocate
            self.panel.show(self._shown)

    def text(self, text: object, x: int, y: int, color: int = 2) -> None:
        """Draws it in capitals, 5 pixels high."""
        self._module("deck.game_text").write(self.canvas, text, x, y, color)

    def message(self, text: object, y: int = 5, color: int = 2) -> None:
        """Draws it centred on a dark band. Call this in every frame, and a long one scrolls."""
        self._module("deck.game_text").show_message(self.canvas, text, y, color)

    def sprite(self, rows: "Sequence[str]", x: int, y: int) -> None:
        """Draws rows of text: r is red, g green and a amber, and a dot is transparent."""
        self._module("deck.sprites").draw_sprite(self.canvas, rows, x, y)

    def save(self, values: "dict[str, Any]") -> None:
        """Keeps a small dict for this game. A power cut leaves the old one or the new."""
        self.stall()
        self._module("deck.game_save").save(self.game_name, values)

    def load(self) -> "dict[str, Any]":
        self.stall()
        return self._module("deck.game_save").load(self.game_name)  # type: ignore[no-any-return]

    def rest(self, ms: int) -> None:
        """Waits with the core halted, where sleep_ms() would spin. It may take Timer(3).

        A poll halts the core until an interrupt. The system's own comes only every 10 ms.
        """
        if ms < 0:  # to a poll, that would mean for ever
            ms = 0
        if self.panel.blocks_ms:
            # A timer would interrupt the frame's pulses. Nor can one be stopped for each frame: on
            # MicroPython 1.26 to 1.28, every 256th start resets its group of timers and a watchdog.
            sleep_ms(ms)
            return
        if self.panel.timer:
            self._stop_waker()
        elif not self._waker:
            self._waker = Timer(3)  # the last, since programs count from 0
            # A built-in cannot swallow Ctrl-C, as a callback in Python can.
            self._waker.init(freq=1000, callback=id)  # type: ignore[arg-type]
        self._nothing.ipoll(ms)

    def stall(self) -> None:
        """Call this before an import, a write, a print or a collection. The next show() ends it."""
        self.panel.stall()
        self._resend = True

    def fall_asleep(self) -> None:
        """Goes dark and silent. The canvas is kept."""
        self.speaker.play(())
        self.panel.darken()
        self.stall()

    def sleep(self) -> bool:
        """Call this in place of poll() after fall_asleep(). False once A has been pressed."""
        pin = self._a_pin
        pin.init(Pin.IN)  # after a wake-up the pin is still routed to the RTC
        if pin.value() == self.a.level:
            self.a.ignore_press()
            return False
        try:
            esp32.wake_on_ext0(pin, bool(self.a.level))
        except ValueError:  # only an RTC pin can wake the chip, so stay awake and poll this one
            return True
        self._stop_waker()
        try:
            self._hold(True)  # an S3 lets any other pin float, and A's would lose its pull
            lightsleep()
        finally:
            self._hold(False)  # also after Ctrl-C: a hold outlives a soft reset
        return True

    def close(self) -> None:
        """Leaves the board dark and silent."""
        if not self.closed:
            self._stop_waker()
            self.speaker.play(())
            self.panel.close()
            self.closed = True

    def _module(self, name: str) -> "Any":
        """It is loaded on first use. That is slow, and would leave a row of LEDs lit."""
        if name not in sys.modules:
            self.stall()
            Deck.import_module(name)
        return sys.modules[name]

    def _stop_waker(self) -> None:
        if self._waker:
            self._waker.deinit()
            self._waker = None

    def _hold(self, held: bool) -> None:
        self.panel.hold(held)
        self._a_pin.init(hold=held)  # type: ignore[call-arg]
        if self._speaker_pin:
            self._speaker_pin.init(hold=held)  # type: ignore[call-arg]
