import pytest

from host_sim.portable.hardware.board import Board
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


def test_a_release_takes_16_ms_from_the_first_open_sample():
    assert presses("____----____") == [1]
    assert presses("____-----____") == [1, 10]


def test_an_ignored_press_stays_ignored_if_it_bounces_in_a_long_pass():
    board, deck = open_deck()
    deck.a.ignore_press()
    for closed, ms in [(False, 50), (True, PASS_MS), (True, PASS_MS)]:
        board.set_button("a", closed)
        deck.poll(ms)
        assert not deck.a.pressed
