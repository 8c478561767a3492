"""Hardware that does nothing, so that only the firmware is timed and no pin is driven.

Whatever a pass calls is a built-in function, as on a board. `callable` takes one argument and does
next to nothing. A stream's `tell` takes none, and returns the number that `seek` was last given.
"""

import json
import os
import sys
from io import BytesIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

sys.modules.pop("utime", None)  # on the virtual board, both names of `time` are fakes
real_time: "Any" = __import__("utime")

PASS_MS = 4
_TIMERS = 4
_TAP_EVERY = 125  # passes; the game would ignore quicker taps, as a key that repeats
_TAP_PASSES = 10
_PATIENCE_MS = 10_000
_REST = 1870
_READINGS = (0, _REST, 4095)  # of an axis: one end, the middle, and the other end
_X_PIN, _Y_PIN, _A_PIN = 36, 39, 32

clock = BytesIO()
_inputs: "dict[int, BytesIO]" = {}


def _input(pin: int, level: int) -> BytesIO:
    if pin not in _inputs:
        _inputs[pin] = BytesIO()
    stream = _inputs[pin]
    stream.seek(level)
    return stream


def tilt(dx: int, dy: int) -> None:
    """Each is -1, 0 or 1."""
    _input(_X_PIN, _READINGS[dx + 1])
    _input(_Y_PIN, _READINGS[dy + 1])


def press_a(down: bool) -> None:
    _input(_A_PIN, 0 if down else 1)


def wait() -> None:
    """Lets the time of one pass go by, and calls the timers that are due in it."""
    for _ in range(PASS_MS):
        now = clock.seek(1, 1)
        for timer in Timer.started:
            if timer and now % timer.period_ms == 0:
                timer.callback(timer)


def run_for(app: "Any", ms: int) -> None:
    for _ in range(ms // PASS_MS):
        wait()
        app.tick()


def come_into_play(app: "Any") -> None:
    """Waits out a level's card and the countdown, and taps A on the pause screen."""
    for at in range(_PATIENCE_MS // PASS_MS):
        press_a(app.scene_name == "pause" and at % _TAP_EVERY >= _TAP_EVERY - _TAP_PASSES)
        if app.scene_name == "play":
            return
        run_for(app, PASS_MS)
    raise RuntimeError("The game is stuck on the screen " + app.scene_name)


def time_us(work: "Callable[[int], None]", count: int) -> float:
    """`work(count)` does something that many times. Returns the real time that each took."""
    start = real_time.ticks_us()
    work(count)
    return float(real_time.ticks_diff(real_time.ticks_us(), start) / count)


class Pin:
    IN, OUT, PULL_UP = 1, 3, 2

    def __init__(self, number: int, mode: int = IN, pull: int = 0, value: int = 0) -> None:
        self.number = number
        self.value: Any = callable if mode == Pin.OUT else _input(number, 1).tell


class ADC:
    ATTN_11DB = 3

    def __init__(self, pin: Pin, atten: int) -> None:
        self.read = _input(pin.number, _REST).tell


class Output:
    """An SPI or I2C bus, or a PWM channel."""

    MSB, LSB = 0, 1

    def __init__(self, *arguments: object, **settings: object) -> None:
        self.write = self.freq = callable
        self.writeto = lambda address, data: None  # no built-in takes these two

    def init(self, freq: int, duty_u16: int) -> None:
        pass

    def deinit(self) -> None:
        pass


class Timer:
    started: "list[Timer | None]" = [None] * _TIMERS

    def __init__(self, number: int) -> None:
        self._number = number

    def init(self, freq: int, callback: "Callable[[Timer], object]") -> None:
        self.period_ms = max(1, 1000 // freq)
        self.callback = callback
        Timer.started[self._number] = self

    def deinit(self) -> None:
        pass


class RTC:
    """A board's own is left alone."""

    _memory = b""

    def memory(self, data: "bytes | None" = None) -> bytes:
        if data is not None:
            RTC._memory = data
        return RTC._memory


class _Module:
    def __init__(self, rest: object = None, **members: object) -> None:
        self._rest = rest
        for name, member in members.items():
            setattr(self, name, member)

    def __getattr__(self, name: str) -> object:
        return getattr(self._rest, name)


_MODULES: "dict[str, Any]" = {
    "esp32": _Module(),
    "machine": _Module(
        ADC=ADC,
        I2C=Output,
        PWM=Output,
        Pin=Pin,
        RTC=RTC,
        SPI=Output,
        Timer=Timer,
        bitstream=lambda pin, encoding, timing, data: None,  # no built-in takes these four
        freq=callable,
        lightsleep=int,
        reset=sys.exit,
        soft_reset=sys.exit,
    ),
    "os": _Module(os, uname=lambda: _Module(machine="ESP32")),
    "random": _Module(getrandbits=lambda bits: 1),
    "select": _Module(poll=_Module),
    "time": _Module(real_time, ticks_ms=clock.tell, sleep_ms=callable),
}


def plug_in(panel: str) -> None:
    """Makes this the default board, with that panel."""
    sys.modules.update(_MODULES)
    if panel != "serial":
        with open("/deck.json", "w") as file:
            json.dump({"panel": {"type": panel}}, file)


def on_wait(wait: "Callable[[int], None]") -> None:
    """Has that called for main.py's wait between two passes."""
    _MODULES["select"].poll = lambda: _Module(ipoll=wait)
    _MODULES["time"].sleep_ms = wait


def boot() -> "tuple[Any, Any]":
    """Boots the firmware, with no saves and the same seed each time. Returns deck and app."""
    if "saves" in os.listdir("/"):
        for name in os.listdir("/saves"):
            os.remove("/saves/" + name)
    clock.seek(0)
    tilt(0, 0)
    from deck import Deck
    from snake import boot

    # Lets go of the last deck, so that a small heap has room for the next.
    Timer.started = [None] * _TIMERS
    Deck.latest = None
    deck = Deck()
    return deck, boot(deck)
