"""Opens the controls. It is apart from Deck so that it can be unloaded after boot."""

from machine import ADC, Pin

from deck.boards import pressed_high
from deck.button import Button
from deck.config import this_chip
from deck.stick import Stick

TYPE_CHECKING = False
if TYPE_CHECKING:
    from deck.boards import Config
    from deck.dpad import DPad


def open_stick(settings: "Config") -> Stick:
    # 11 dB gives the whole 3.3 V range. It is the default only from MicroPython 1.26.
    x, y = [ADC(Pin(settings[axis]), atten=ADC.ATTN_11DB) for axis in "xy"]
    if settings["swap"]:
        x, y = y, x
    inverted = settings["invert_x"], settings["invert_y"]
    return Stick(x, y, settings["push"], settings["release"], inverted)


def open_button(config: "Config", pin: int) -> Button:
    if not pressed_high(config, pin):
        return Button(Pin(pin, Pin.IN, Pin.PULL_UP))
    has_pulls = pin < 34 or this_chip() != "ESP32"
    return Button(Pin(pin, Pin.IN, Pin.PULL_DOWN if has_pulls else -1), 1)


def open_dpad(config: "Config") -> "DPad":
    from deck.dpad import DPad

    pins = [config["dpad"][way] for way in ("up", "right", "down", "left")]
    return DPad(*[open_button(config, pin) for pin in pins])
