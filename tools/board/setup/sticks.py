"""Finds which pins a stick is on, and which way it points."""

from collections.abc import Sequence

from tools.board.setup import Config, Probe
from tools.board.setup.prompts import request, say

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
            say("No stick moved. It must be held all the way over as you press Enter.")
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
