"""Asks for each control in turn: a stick or four buttons, a second stick, and the buttons."""

from tools.board.setup import Config, Probe
from tools.board.setup.deck_json import DeckJson
from tools.board.setup.pins import Pins, listed, panel_pins
from tools.board.setup.prompts import request, request_one_of, say
from tools.board.setup.sticks import StickFinder
from tools.common.errors import UserError

_USUAL_PAIRS = {"matrixdeck-v1": [(36, 39), (34, 35)], "matrixdeck-s3": [(2, 1), (5, 4)]}
_AS_IT_IS = "to leave it as it is"
_NONE = "if there is none"


class ButtonFinder:
    """Make it while no button is held. Take the pins of other parts out of `free`."""

    def __init__(self, probe: Probe, pins: Pins, taken: set[int]) -> None:
        self._probe = probe
        self._maybe_memory = pins.maybe_memory
        self.free = pins.fit_for("button") - taken
        self._stuck = self._low(self.free - self._maybe_memory)

    def ask(self, action: str, skip: str) -> int | None:
        while request(f"{action}, and press Enter while you do.", skip):
            if (pin := self.held()) is not None:
                return pin
        return None

    def held(self) -> int | None:
        """The one new button that is down, or None after saying what is wrong."""
        low = self._low(self.free - self._maybe_memory)
        self._stuck &= low
        # Reading a memory's pin can crash the board, so those are tried only if no other is down.
        new = low - self._stuck or self._low(self.free & self._maybe_memory)
        if len(new) == 1:
            self.free -= new
            return new.pop()
        if new:
            say(f"More than one button is down, on pins {listed(new)}. Hold only one.")
        else:
            say(
                f"No new button is down on pins {listed(self.free)}. A button must join its pin "
                "to ground, and each can have only one name."
            )
            if self._stuck:
                say(f"Low from the start, so held or shorted: {listed(self._stuck)}.")
        return None

    def _low(self, pins: set[int]) -> set[int]:
        return set(self._probe("low_pins", sorted(pins)))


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


def _axes(stick: Config) -> Config:
    return {key: stick[key] for key in ("x", "y")}


def _find_steering(
    sticks: StickFinder, buttons: ButtonFinder, title: str
) -> tuple[Config | None, Config | None]:
    """A stick or a dpad. The user says which, since a button on a loose pin reads like a push."""
    while True:
        answer = request_one_of(
            f"Hold {title} to the right, and press Enter while you do. If you steer with four "
            "buttons, hold the right one, and type d first.",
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
        found[name] = buttons.ask(f"Hold button {name.upper()} down", _NONE)
        if found["a"] is None:
            break
    return found


def _find_click(buttons: ButtonFinder, a: int | None) -> int | None:
    if a is None:
        say("Then the stick's click will be A.")
    else:
        buttons.free.add(a)  # the click may have been given for A
    return buttons.ask("Press the stick in until it clicks, hold it there", _NONE)
