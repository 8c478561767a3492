"""Finds which pins each stick is on, and which way it points."""

from collections.abc import Sequence

from tools.setup.deck_json import DeckJson
from tools.setup.probe import Config, Probe
from tools.setup.prompts import request, say

Pair = tuple[int, int]
Readings = dict[int, tuple[int, bool]]  # by pin: the reading, and whether a stick could rest there

_OTHER_PAIRS = {"matrixdeck-v1": [(36, 39), (34, 35)]}
_PUSHED_COUNTS = 700
_MID_RANGE = 2048
_SKIP = "to leave this stick as it is"


def find_sticks(probe: Probe, deck: DeckJson) -> None:
    config = deck.config()
    sticks: Config = {name: config[name] for name in ("stick", "stick2") if config[name]}
    wired = [(stick["x"], stick["y"]) for stick in sticks.values()]
    taken = pins_in_use(config) | set(config["buttons"].values())
    spare = [pair for pair in _OTHER_PAIRS.get(config["board"], []) if taken.isdisjoint(pair)]
    pairs = [*wired, *spare]
    for name in sticks:
        title = (
            "the stick" if len(sticks) == 1 else f"player {2 if name == 'stick2' else 1}'s stick"
        )
        if not (found := _find_stick(probe, title, pairs)):
            return
        pair = (found["x"], found["y"])
        if name == "stick" and pair in wired[1:]:
            # The two change places, and a click belongs to its stick.
            found["click"] = sticks["stick2"]["click"]
            deck.update("stick2", {key: sticks["stick"][key] for key in found})
        deck.update(name, found)
        pairs.remove(pair)


def pins_in_use(config: Config) -> set[int | None]:
    """The pins of everything but the buttons."""
    sticks = [stick for stick in (config["stick"], config["stick2"]) if stick]
    wires = ["data"] if config["panel"]["type"] == "ws2812" else ["data", "clock", "latch"]
    return {
        config["speaker"],
        *(config["panel"][wire] for wire in wires),
        *(stick[key] for stick in sticks for key in ("x", "y", "click")),
    }


def _find_stick(probe: Probe, title: str, pairs: Sequence[Pair]) -> Config | None:
    pins = [pin for pair in pairs for pin in pair]

    def read() -> Readings:
        return dict(zip(pins, probe("read_axes", pins), strict=True))

    rest = read()
    while True:
        # A pin that rests nowhere near the middle has no stick on it, however much it wanders.
        live = [pair for pair in pairs if all(rest[pin][1] for pin in pair)]
        if live:
            if not request(f"Hold {title} to the right, and press Enter while you do.", _SKIP):
                return None
            if right := _pushed(rest, read(), [pin for pair in live for pin in pair]):
                (pair,) = [pair for pair in live if right[0] in pair]
                if not request(f"Now hold {title} up, and press Enter while you do.", _SKIP):
                    return None
                up = _pushed(rest, read(), pair)
                if up and up[0] != right[0]:
                    return {
                        "x": pair[0],
                        "y": pair[1],
                        "swap": right[0] == pair[1],
                        "invert_x": right[1] < 0,
                        "invert_y": up[1] > 0,
                    }
                say(
                    f"Up did not move the other one of pins {pair[0]} and {pair[1]}. Push straight "
                    "and all the way. If you did, check the wire of each axis."
                )
            else:
                say("No stick moved. It must be held all the way over as you press Enter.")
                _name_faults(rest, pairs)
        else:
            _name_faults(rest, pairs)
        if not request(f"Let go of {title}, and press Enter to try again.", _SKIP):
            return None
        rest = read()


def _pushed(rest: Readings, now: Readings, pins: Sequence[int]) -> tuple[int, int] | None:
    """The pin that moved furthest and by how much, if that is a push."""
    moves = [(pin, now[pin][0] - rest[pin][0]) for pin in pins]
    furthest = max(moves, key=lambda move: abs(move[1]))
    return furthest if abs(furthest[1]) >= _PUSHED_COUNTS else None


def _name_faults(rest: Readings, pairs: Sequence[Pair]) -> None:
    for x, y in pairs:
        off_centre = [rest[pin][0] for pin in (x, y) if not rest[pin][1]]
        if not off_centre:
            cause = "that is a stick at rest, or else loose pins that happen to float there."
        elif min(off_centre) > _MID_RANGE:
            cause = (
                "too high. A stick there is fed 5 V or has lost its ground. Move its supply wire "
                "to 3.3 V, since more can damage the chip."
            )
        else:
            cause = "too low. A stick there is unplugged or has no supply: check its four wires."
        say(f"Pins {x} and {y} rest at {rest[x][0]} and {rest[y][0]} of 4095: {cause}")
