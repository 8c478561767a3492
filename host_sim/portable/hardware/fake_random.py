"""The ESP32's `random` module. After seed(n) it gives the numbers that a board gives."""

from host_sim.portable.hardware.arguments import checked_float, checked_int
from host_sim.portable.hardware.left_out import FakeModule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_WORD = 0xFFFFFFFF
_GOLDEN = 0x9E3779B1  # a multiplier that sends neighbouring seeds far apart
_DECK_BITS = 29
_FRACTION_BITS = 23  # a board's floats are single precision


class Random(FakeModule):
    """The simulator's seed stands in for the chip's noise source.

    Replays need Deck().seed to be that seed. So the first getrandbits(29) returns it, whatever was
    drawn before, unless the program has chosen a seed of its own.
    """

    _name = "random"

    def __init__(self, seed: int) -> None:
        self._noise = seed
        self._deck_seed: int | None = seed
        self.seed()

    def seed(self, number: int | None = None) -> None:
        if number is None:
            number = self._noise = (self._noise + 1) * _GOLDEN & _WORD
        else:
            self._deck_seed = None
        self._state = (checked_int(number) & _WORD, 69, 233, 0)

    def getrandbits(self, bits: int) -> int:
        if not 0 <= checked_int(bits) <= 32:
            raise ValueError("bits must be 32 or less")
        if bits == _DECK_BITS and self._deck_seed is not None:
            word, self._deck_seed = self._deck_seed, None
        else:
            word = self._next_word() if bits else 0
        return word & (1 << bits) - 1

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        if stop is None:
            start, stop = 0, start
        start, stop, step = _int32(start), _int32(stop), _int32(step)
        count = -((start - stop) // step) if step else 0
        if count <= 0:
            raise ValueError(f"randrange({start}, {stop}, {step}) has no numbers to choose from")
        return start + step * self._below(count)

    def randint(self, lowest: int, highest: int) -> int:
        if _int32(lowest) > _int32(highest):
            raise ValueError(f"randint({lowest}, {highest}) has no numbers to choose from")
        return lowest + self._below(highest - lowest + 1)

    def choice(self, items: "Sequence[Any]") -> "Any":
        if not len(items):
            raise IndexError("choice() has no items to choose from")
        return items[self._below(len(items))]

    def random(self) -> float:
        return self.getrandbits(_FRACTION_BITS) / (1 << _FRACTION_BITS)

    def uniform(self, start: float, end: float) -> float:
        return checked_float(start) + (checked_float(end) - start) * self.random()

    def _below(self, count: int) -> int:
        """Draws as many bits as `count` has, until they make a number below it."""
        span = 2
        while span <= count:
            span *= 2
        while True:
            number = self._next_word() % span
            if number < count:
                return number

    def _next_word(self) -> int:
        """Yasmarang, Ilya Levin's public-domain generator, which MicroPython uses."""
        pad, factor, mixer, byte = self._state
        pad = (pad + byte + mixer * factor) & _WORD
        pad = (pad << 3 | pad >> 29) & _WORD
        mixer ^= (pad << 31 | pad >> 1) & _WORD
        byte = (byte ^ pad ^ mixer >> 8 ^ 1) & 0xFF
        self._state = (pad, pad | 2, mixer, byte)
        return (pad ^ mixer << 5 ^ pad >> 18 ^ byte << 1) & _WORD


def _int32(number: int) -> int:
    if checked_int(number) >> 31 not in (0, -1):
        raise OverflowError("overflow converting long int to machine word")
    return number
