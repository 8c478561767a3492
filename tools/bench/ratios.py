"""Turns pairs of neighbouring times into a ratio that repeats. README.md gives the reasons."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import prod
from statistics import median_low

_KEEP_ONE_IN = 5
_FEWEST = 11  # a median of fewer is too rough
_INTERRUPTED = 3  # times the least: more than a busy processor alone makes it


@dataclass(frozen=True, order=True)
class Ratio:
    value: float  # of our time to the other's
    us: float
    other_us: float


def paired(pairs: Iterable[Sequence[float]]) -> Ratio:
    """The median ratio of the least disturbed pairs. Each pair is our time, then the other's."""
    pairs = sorted(pairs, key=prod)  # the quickest first. A product favours neither side.
    most, other_most = (_INTERRUPTED * min(side) for side in zip(*pairs, strict=True))
    whole = [pair for pair in pairs if pair[0] <= most and pair[1] <= other_most] or pairs
    kept = whole[: max(_FEWEST, len(pairs) // _KEEP_ONE_IN)]
    return Ratio(
        median_low(ours / other for ours, other in kept),
        median_low(ours for ours, _ in kept),
        median_low(other for _, other in kept),
    )
