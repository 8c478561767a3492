"""Turns pairs of neighbouring times into a ratio that repeats. README.md gives the reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from statistics import median

_KEEP_ONE_IN = 5
_FEWEST = 3
_DISTURBED = 2  # times the least product: both sides 40% slower, or one twice as slow


@dataclass(frozen=True, order=True)
class Ratio:
    value: float  # of our time to the other's
    us: float
    other_us: float


def paired(pairs: Iterable[Sequence[float]]) -> Ratio:
    """The median ratio of the least disturbed pairs. Each pair is our time, then the other's."""
    quickest = sorted(pairs, key=prod)  # a product favours neither side
    kept = quickest[: max(_FEWEST, len(quickest) // _KEEP_ONE_IN)]
    kept = [pair for pair in kept if prod(pair) <= _DISTURBED * prod(kept[0])]
    return Ratio(
        median(ours / other for ours, other in kept),
        median(ours for ours, _ in kept),
        median(other for _, other in kept),
    )
