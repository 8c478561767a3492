"""Finds which pin a button is on."""

from tools.board.setup.pins import Pins, listed
from tools.board.setup.probe import Probe
from tools.board.setup.prompts import request, say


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
