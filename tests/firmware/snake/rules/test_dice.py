from collections import Counter

import pytest

from snake.rules.dice import Dice


@pytest.mark.parametrize("seed", [0, 1, 2**29 - 1, 2**30 - 1])
def test_the_state_stays_small_and_does_not_cycle_early(seed):
    dice = Dice(seed)
    states = set()
    for _ in range(20_000):
        dice.below(512)
        states.add(dice.state)
    assert len(states) == 20_000
    assert max(states) < 2**30


def test_a_limit_that_does_not_divide_the_range_is_not_biased():
    dice = Dice(5)
    halves = Counter(dice.below(20_000) < 10_000 for _ in range(10_000))
    assert 4800 < halves[True] < 5200  # a plain remainder would give 6,100


def test_the_first_roll_beyond_the_limit_is_thrown_again():
    for seed in range(20):
        dice = Dice(seed)
        first, *later = [dice.below(32_768) for _ in range(40)]
        if first > 16_384:  # as a limit it fits the range once, and is itself just too high
            assert Dice(seed).below(first) == next(roll for roll in later if roll < first)
