"""The guide finds sticks and buttons, and names those that are faulty."""

import json

import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.machine import Machine
from tests.support.wirings import wired
from tests.tools.board.setup.bench import expect_a_working_deck
from tools.common.errors import UserError


def test_a_missing_button_becomes_null(bench):
    assert bench.set_up(Board(), {11: "s", 12: "s"})
    assert json.loads(bench.file.read_text()) == {"buttons": {"x": None, "y": None}}


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (3600, "3600 of 4095: too high. A stick there is fed 5 V"),
        (0, "0 of 4095: too low. A stick there is unplugged"),
    ],
)
def test_a_faulty_stick_is_named_and_the_rest_is_still_saved(bench, rest, cause):
    assert bench.set_up(Board(wired(panel={"swap_colors": True}), rest=(rest, rest)))
    assert f"Pins 36 and 39 rest at {rest} and {cause}" in bench.said
    assert json.loads(bench.file.read_text()) == {"panel": {"swap_colors": True}}


def test_a_click_that_is_given_for_a_is_a(bench):
    wiring = wired(buttons={"a": 27, "b": None, "x": None, "y": None})
    assert bench.set_up(Board(wiring))
    expect_a_working_deck(bench, wired(buttons=dict.fromkeys("abxy")))


def test_a_board_with_nothing_to_press_is_not_saved(bench):
    with pytest.raises(UserError, match="No game can be started"):
        bench.set_up(Board(wired(stick={"click": None}, buttons=dict.fromkeys("abxy"))))
    assert not bench.file.exists()


def test_the_flash_pins_of_a_pico_are_left_alone_when_no_button_is_found(bench, monkeypatch):
    clock, q, d, select = 6, 17, 8, 16
    efuses = {0x3FF5A014: clock | q << 5 | d << 10 | select << 15}
    monkeypatch.setattr(Machine, "mem32", efuses, raising=False)
    board = Board(wired(buttons={"y": 16}))
    assert bench.set_up(board, {1: "p 17", 14: "s"})
    assert "Pin 17 belongs to the flash" in bench.said
    assert "No new button" in bench.said
    assert not {16, 17} & set(board.owners)


def test_pins_that_a_memory_may_have_are_left_alone(bench, monkeypatch):
    board = Board()
    assert bench.set_up(board)
    assert not {16, 17} & set(board.owners)

    monkeypatch.setattr(board.chip, "description", "Generic ESP32 module with SPIRAM with ESP32")
    board = Board(wired(buttons={"y": 16}))
    assert bench.set_up(board, {1: "p 17", 14: "s"})
    assert "Pin 17 belongs to the PSRAM" in bench.said
    assert "No new button" in bench.said
    assert not {16, 17} & set(board.owners)


DPAD = {"stick": None, "dpad": {"up": 13, "right": 14, "down": 4, "left": 15}}


@pytest.mark.parametrize("modules", [False, True], ids=["bare", "modules"])
@pytest.mark.parametrize(
    ("wiring", "high"),
    [
        (wired(), [27, 33]),
        (wired() | DPAD, [4, 13, 14, 15, 25, 26, 32, 33]),
        (wired(buttons={"a": 34, "b": 16, "x": 17}), [16, 34]),
    ],
)
def test_buttons_that_are_high_when_pressed_are_found(bench, wiring, high, modules):
    bench.file.write_text('{"pressed_high": [32]}')
    wiring = wiring | {"pressed_high": high, "modules": modules}
    assert bench.set_up(Board(wiring))
    assert json.loads(bench.file.read_text())["pressed_high"] == high
    expect_a_working_deck(bench, wiring)
