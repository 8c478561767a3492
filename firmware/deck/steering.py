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


def open_buttons(config: "Config") -> dict[str, Button]:
    """Those that the board has, by name. A stick's own is "click" or "click2"."""
    pins = dict(config["buttons"])
    pins["click"] = config["stick"]["click"] if config["stick"] else None
    pins["click2"] = config["stick2"]["click"] if config["stick2"] else None
    return {name: open_button(config, pin) for name, pin in pins.items() if pin is not None}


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
