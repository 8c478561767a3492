"""Finds which pin each button is on."""

from tools.setup.deck_json import DeckJson
from tools.setup.probe import Probe
from tools.setup.prompts import request, say
from tools.setup.sticks import pins_in_use

_BUTTON_PINS = {"matrixdeck-v1": {32, 33, 25, 26}, "matrixdeck-s3": {7, 15, 16, 8, 3, 10, 9, 11}}


def find_buttons(probe: Probe, deck: DeckJson) -> None:
    config = deck.config()
    known = config["buttons"]
    free = (_BUTTON_PINS[config["board"]] | set(known.values())) - pins_in_use(config) - {None}
    found: dict[str, int | None] = {}
    for name in "a", "b", "x", "y":
        pin = _find_button(probe, name, sorted(free))
        found[name] = known["a"] if name == "a" and pin is None else pin
        free.discard(found[name])
    deck.update("buttons", found)


def _find_button(probe: Probe, name: str, pins: list[int]) -> int | None:
    skip = "to leave it as it is" if name == "a" else "if there is none"
    stuck = set(probe("low_pins", pins))
    while request(f"Hold button {name.upper()} down, and press Enter while you do.", skip):
        low = set(probe("low_pins", pins))
        stuck &= low
        if len(low - stuck) == 1:
            return int((low - stuck).pop())
        if low - stuck:
            say("More than one button is down. Hold only one.")
        else:
            say(
                f"No new button is down on pins {', '.join(map(str, pins))}. A button must join "
                "its pin to ground, and each can have only one name."
            )
            if stuck:
                say(
                    f"Low from the start, so held or shorted: {', '.join(map(str, sorted(stuck)))}."
                )
    return None
