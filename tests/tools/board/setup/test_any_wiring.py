"""The guide ends with a working deck, in few questions, however the board is wired."""

import random

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3, V1
from tests.support.sampling import sample
from tests.support.wirings import random_wiring
from tests.tools.board.setup.bench import expect_a_working_deck
from tools.board.setup.patterns import SHAPE, layouts, next_pattern
from tools.board.setup.pins import panel_pins


class LoosePins(dict):
    """What the ADC reads: a pin with nothing on it lies still anywhere, or wanders."""

    def __init__(self, wired_pins, seed):
        super().__init__(wired_pins)
        self._dice = random.Random(seed)

    def get(self, pin, _default):
        if pin in self:
            return self[pin] + self._dice.randrange(-20, 20)
        return self._dice.randrange(4096) if pin % 2 else pin * 997 % 4096


# Any twelve seeds in a row give each kind of panel on each chip.
@pytest.mark.parametrize("seed", sample(range(102), quick=range(12)))
def test_a_board_wired_at_random_ends_up_working(bench, seed):
    wiring = random_wiring(seed)
    board = Board(wiring)
    board.analog = LoosePins(board.analog, seed)
    assert bench.set_up(board)
    assert bench.person.prompts <= 15
    assert not any(board.frame())
    panel = wiring["panel"]
    first_guess = (V1 if wiring["board"] == V1["board"] else S3)["panel"]["data"]
    assert board.driven <= panel_pins(wiring) | {first_guess}
    if panel["type"] == "ws2812":
        assert not board.panel.garbled
        assert board.panel.peak_ma <= 300
    assert [path.name for path in bench.root.iterdir()] == ["deck.json"]
    expect_a_working_deck(bench, wiring)


@pytest.mark.parametrize(
    ("kind", "allowed"),
    sample([("serial", 4), ("max7219", 4), ("scanned", 3)], quick=[("scanned", 3)]),
)
def test_no_layout_needs_more_than_its_share_of_the_questions(kind, allowed):
    def depth(candidates):
        if len(candidates) == 1:
            return 0
        groups = next_pattern(candidates).group(candidates)
        assert len(groups) <= 8
        return 1 + max(map(depth, groups.values()))

    assert max(map(depth, SHAPE.group(layouts(kind)).values())) <= allowed
