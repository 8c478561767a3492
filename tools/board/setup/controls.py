"""Asks for each control in turn: a stick or four buttons, a second stick, and the buttons."""

from collections.abc import Sequence

from tools.board.setup.deck_json import DeckJson
from tools.board.setup.pins import Config, Pins, Probe, listed, panel_pins
from tools.board.setup.prompts import request, request_one_of, say
from tools.common.errors import UserError
from tools.formats.deck_file import button_pins, pressed_high

_USUAL_PAIRS = {"matrixdeck-v1": [(36, 39), (34, 35)], "matrixdeck-s3": [(2, 1), (5, 4)]}
_AS_IT_IS = "to leave it as it is"
_NONE = "if there is none"

Pair = tuple[int, int]

_PUSHED_COUNTS = 700
_STEADY_COUNTS = 300  # a hand trembles less than this, and a loose pin wanders more
_MID_RANGE = 2048


class StickFinder:
    """Make it while the sticks rest. `usual` are the pairs of pins that one is expected on."""

    def __init__(self, probe: Probe, pins: set[int], usual: Sequence[Pair]) -> None:
        self._probe = probe
        self._pins = pins
        self._usual = usual
        self._measure_rest()

    def could_be_one(self) -> bool:
        return len(self._live) >= 2

    def follow(self, title: str, skip: str) -> Config | None:
        """Call this while the stick is held to the right. None after saying what is wrong."""
        if not (right := self._pushed(self._live)):
            say(
                "No stick moved. It must be held all the way over as you press Enter. With "
                "direction buttons, try again and type d."
            )
            self.name_faults()
            return None
        if not request(f"Now hold {title} up, and press Enter while you do.", skip):
            return None
        if not (up := self._pushed(self._live)) or up[0] == right[0]:
            say(
                f"Right moved pin {right[0]}, but up moved no other. Push straight and all the "
                "way. If you did, check the wire of each axis."
            )
            return None
        swap = (up[0], right[0]) in self._usual
        x, y = (up[0], right[0]) if swap else (right[0], up[0])
        self._pins -= {x, y}
        self._live -= {x, y}
        return {"x": x, "y": y, "swap": swap, "invert_x": right[1] < 0, "invert_y": up[1] > 0}

    def ask_again(self, title: str, skip: str) -> bool:
        """Whether the user wants to, and has let go."""
        if again := request(f"Let go of {title}, and press Enter to try again.", skip):
            self._measure_rest()
        return again

    def name_faults(self) -> None:
        for x, y in filter(self._pins.issuperset, self._usual):
            off_centre = [self._rest[pin] for pin in (x, y) if pin not in self._live]
            if not off_centre:
                cause = "that is a stick at rest, or else loose pins that happen to float there."
            elif min(off_centre) > _MID_RANGE:
                cause = (
                    "too high. A stick there is fed 5 V or has lost its ground. Move its supply "
                    "wire to 3.3 V, since more can damage the chip."
                )
            else:
                cause = "too low. A stick there is unplugged or has no supply: check its wires."
            say(f"Pins {x} and {y} rest at {self._rest[x]} and {self._rest[y]} of 4095: {cause}")

    def _measure_rest(self) -> None:
        readings = self._read(self._pins)
        self._rest = {pin: level for pin, (level, _, _) in readings.items()}
        self._live = {pin for pin, (_, steady, rests) in readings.items() if steady and rests}

    def _pushed(self, pins: set[int]) -> tuple[int, int] | None:
        """The steady pin that moved furthest and by how much, if that is a push."""
        now = self._read(pins)
        moves = [
            (pin, level - self._rest[pin]) for pin, (level, steady, _) in now.items() if steady
        ]
        furthest = max(moves, key=lambda move: abs(move[1]), default=(0, 0))
        return furthest if abs(furthest[1]) >= _PUSHED_COUNTS else None

    def _read(self, pins: set[int]) -> dict[int, tuple[int, bool, bool]]:
        """By pin: its level, whether that is steady, and whether a stick could rest there."""
        readings = zip(sorted(pins), self._probe("read_axes", sorted(pins)), strict=True)
        return {
            pin: (level, spread < _STEADY_COUNTS, rests) for pin, (level, spread, rests) in readings
        }


class ButtonFinder:
    """Make it while no button is held. Take the pins of other parts out of `free`."""

    def __init__(self, probe: Probe, pins: Pins, taken: set[int]) -> None:
        self._probe = probe
        self._maybe_memory = pins.maybe_memory
        self._pulled = pins.fit_for("button")
        self.free = pins.fit_for("high button") - taken
        self.levels: dict[int, int] = {}  # of each button that was found, while it is down
        self._rest = self._tied(self.free - self._maybe_memory)
        self._memory_rests = False  # whether _rest covers those pins too

    def ask(self, action: str, skip: str) -> int | None:
        while request(f"{action}, and press Enter while you do.", skip):
            if (pin := self.held()) is not None:
                return pin
        return None

    def held(self) -> int | None:
        """The one new button that is down, or None after saying what is wrong."""
        # A memory's pin can crash the board, and one with no pull can drift, so those come last.
        usual = self.free & self._pulled - self._maybe_memory
        new = self._changed(usual) or self._on_memory_pins()
        if not new:
            new = {pin: 1 for pin, high in self._changed(self.free - self._pulled).items() if high}
        if len(new) == 1:
            self.free -= new.keys()
            self.levels |= new
            return min(new)
        if new:
            say(f"More than one button is down, on pins {listed(set(new))}. Hold only one.")
        else:
            say(
                f"No new button is down on pins {listed(self.free)}. A button must join its pin "
                "to ground or to 3.3 V, and each can have only one name."
            )
            if stuck := {pin for pin in usual if self._rest.get(pin) == 0}:
                say(f"Low from the start, so held, shorted or pulled down: {listed(stuck)}.")
        return None

    def _changed(self, pins: set[int]) -> dict[int, int]:
        """The level of each pin that something holds otherwise than at rest."""
        now = self._tied(pins)
        for pin in pins & self._pulled - now.keys():  # it was held at the start, and is let go
            self._rest.pop(pin, None)
        # With no pull, only a pin that rested at a steady level can be trusted.
        trusted = self._pulled | self._rest.keys()
        return {pin: now[pin] for pin in now.keys() & trusted if now[pin] != self._rest.get(pin)}

    def _on_memory_pins(self) -> dict[int, int]:
        """These were not read at rest. So unless one alone is low, the user has to let go."""
        pins = self.free & self._maybe_memory
        now = self._changed(pins)
        if self._memory_rests or list(now.values()) in ([], [0]):
            return now
        if not request("Now let go of it, and press Enter.", "to start again"):
            return {}
        self._rest |= self._tied(pins)
        self._memory_rests = True
        return {pin: level for pin, level in now.items() if level != self._rest.get(pin)}

    def _tied(self, pins: set[int]) -> dict[int, int]:
        return dict(self._probe("tied_pins", sorted(pins), sorted(pins & self._pulled)))


def find_controls(probe: Probe, deck: DeckJson, pins: Pins) -> None:
    old = deck.config()
    taken = panel_pins(old)
    known = {(stick["x"], stick["y"]): stick for stick in (old["stick"], old["stick2"]) if stick}
    buttons = ButtonFinder(probe, pins, taken)
    usual = list(dict.fromkeys([*known, *_USUAL_PAIRS[old["board"]]]))
    sticks = StickFinder(probe, pins.fit_for("axis") - taken, usual)

    stick, dpad = _find_steering(
        sticks, buttons, "player 1's stick" if old["stick2"] else "the stick"
    )
    if not (stick or dpad):
        stick, dpad = old["stick"] and _axes(old["stick"]), old["dpad"]
        say("The steering is left as it was. If it does not work, mend it and run setup again.")
    stick2 = _find_second_stick(sticks) if stick and old["stick2"] else None
    for part in filter(None, (stick, stick2)):
        taken |= {part["x"], part["y"]}
        part["click"] = known.get((part["x"], part["y"]), {}).get("click")
    taken |= set((dpad or {}).values())
    buttons.free -= taken

    found = _find_buttons(buttons)
    if stick and (found["a"] is None or not stick2):
        stick["click"] = _find_click(buttons, found["a"])
        if stick["click"] == found["a"]:
            found["a"] = None
    if found["a"] is None and not (stick and stick["click"] is not None):
        raise UserError(
            "No game can be started without button A, so nothing was saved. Wire a button, or the "
            "SW pin of a stick module, between a free pin and ground, and run setup again."
        )

    # Drop a default click or speaker whose pin was found to have another job.
    taken |= {pin for pin in found.values() if pin is not None}
    for part in filter(None, (stick, stick2)):
        if part["click"] in taken:
            part["click"] = None
        elif part["click"] is not None:
            taken.add(part["click"])
    if old["speaker"] in taken:
        say(f"Pin {old['speaker']} has another job on this board, so there is no speaker.")
        deck.update("speaker", None)
    deck.update("dpad", dpad)
    deck.update("stick", stick)
    deck.update("stick2", stick2)
    deck.update("buttons", found)
    # A button that was not asked for keeps its level.
    levels = {pin: int(pressed_high(old, pin)) for pin in button_pins(old)} | buttons.levels
    deck.set_pressed_high(sorted(pin for pin in button_pins(deck.config()) if levels.get(pin)))


def _axes(stick: Config) -> Config:
    return {key: stick[key] for key in ("x", "y")}


def _find_steering(
    sticks: StickFinder, buttons: ButtonFinder, title: str
) -> tuple[Config | None, Config | None]:
    """A stick or a dpad. The user says which, since a button on a loose pin reads like a push."""
    while True:
        answer = request_one_of(
            f"Hold {title} to the right, and press Enter while you do. With direction buttons: "
            "hold RIGHT, type d, and press Enter.",
            {"d": "for four buttons", "s": _AS_IT_IS},
        )
        if answer == "s":
            return None, None
        if answer == "d":
            if (right := buttons.held()) is not None:
                return None, _find_dpad(buttons, right)
        elif stick := sticks.follow(title, "to start again"):
            return stick, None
        elif not sticks.ask_again(title, _AS_IT_IS):
            return None, None


def _find_dpad(buttons: ButtonFinder, right: int) -> Config:
    dpad: Config = {"right": right}
    for way in "down", "left", "up":
        dpad[way] = buttons.ask(f"Now hold the {way} button", _NONE)
        if dpad[way] is None:
            raise UserError(
                "Steering takes all four buttons, so nothing was saved. Wire each between a pin "
                "of its own and ground, and run setup again."
            )
    return dpad


def _find_second_stick(sticks: StickFinder) -> Config | None:
    title = "player 2's stick"
    if not sticks.could_be_one():
        say("No second stick answers, so there will be none.")
        sticks.name_faults()
        return None
    action = f"Hold {title} to the right, and press Enter while you do."
    while not request_one_of(action, {"s": _NONE}):
        if stick := sticks.follow(title, "to start again"):
            return stick
        if not sticks.ask_again(title, _NONE):
            break
    return None


def _find_buttons(buttons: ButtonFinder) -> dict[str, int | None]:
    """Asks for A first. Without an A, there are no others."""
    found: dict[str, int | None] = dict.fromkeys("abxy")
    for name in found:
        absent = "if the stick's click is A" if name == "a" else _NONE
        found[name] = buttons.ask(f"Hold button {name.upper()} down", absent)
        if found["a"] is None:
            break
    return found


def _find_click(buttons: ButtonFinder, a: int | None) -> int | None:
    if a is None:
        say("Then the stick's click will be A.")
    else:
        buttons.free.add(a)  # the click may have been given for A
    return buttons.ask("Press the stick in until it clicks, hold it there", _NONE)
