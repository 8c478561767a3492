import pytest

from host_sim.portable.board import Board
from tests.support.bench_top import PASS_MS, open_deck


def presses(samples, held_at_boot=False):
    """The passes in which a press is reported. `_` is a pass with the contact closed."""
    board = Board()
    board.set_button("a", held_at_boot)
    _, deck = open_deck(board)
    found = []
    for index, sample in enumerate(samples):
        board.set_button("a", sample == "_")
        deck.poll(PASS_MS)
        if deck.a.pressed:
            found.append(index)
    return found


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        ("--________--", [3]),
        ("--_--_--", []),
        ("_-__-_-______-_--__-------", [3]),
        ("____------____", [1, 11]),
    ],
    ids=["acts on the press", "spikes", "bounces", "two quick presses"],
)
def test_debouncing(samples, expected):
    assert presses(samples) == expected


def test_a_button_held_at_boot_was_not_pressed():
    assert presses("______------__", held_at_boot=True) == [13]
