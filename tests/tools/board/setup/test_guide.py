"""How the guide takes slips and quitting, and what it does to deck.json."""

import json

import pytest

from host_sim.portable.hardware.board import Board
from tests.support.wirings import built, scanned, wired
from tests.tools.board.setup.bench import expect_a_working_deck
from tests.tools.board.setup.person import Person


@pytest.mark.parametrize("prompt", [2, 3, 4, 7, 8, 11, 15])
def test_quitting_changes_nothing_and_leaves_the_panel_dark(bench, prompt):
    bench.file.write_text('{"speaker": 17}')
    board = Board(scanned("low", "high"))
    assert not bench.set_up(board, {prompt: ("q", EOFError, KeyboardInterrupt)[prompt % 3]})
    assert not any(board.frame())
    assert [path.read_text() for path in bench.root.iterdir()] == ['{"speaker": 17}']


def test_a_slip_is_asked_again_and_a_flash_can_be_repeated(bench, monkeypatch):
    board = Board(scanned())
    flashes = []
    watch = Person.watch
    monkeypatch.setattr(
        Person, "watch", lambda self, ms: (flashes.append(ms == 400), watch(self, ms))
    )
    assert bench.set_up(board, {1: "0", 2: "²", 3: "", 6: "r", 14: "yes"})
    assert bench.said.count("is not one of the choices") == 4
    assert sum(flashes) == 2
    assert json.loads(bench.file.read_text()) == {}


def test_the_file_keeps_its_other_keys_and_gains_only_what_differs(bench):
    old = {"panel": {"type": "ws2812", "data": 13, "max_ma": 200}, "speaker": None}
    bench.file.write_text(json.dumps({**old, "stick": {"push": 50, "invert_x": True}}))
    tiles = {"width": 16, "height": 16, "serpentine": True}
    board = Board(wired(panel=old["panel"], tiles=tiles, stick={"x": 34, "y": 35}))
    assert bench.set_up(board)
    assert json.loads(bench.file.read_text()) == {**old, "stick": {"push": 50, "x": 34, "y": 35}}
    assert board.driven == {13}


def test_a_broken_file_is_named_and_every_old_file_is_kept(bench):
    bench.file.write_text('{"stik": {}}')
    assert bench.set_up(Board())
    assert "stik" in bench.said
    assert bench.file.read_text() == "{}\n"

    bench.file.write_text("{ }")
    assert bench.set_up(Board())
    kept = {file.read_text() for file in bench.root.glob("deck-*.json")}
    assert kept == {'{"stik": {}}', "{ }"}


def test_bad_pins_are_explained_and_asked_again(bench):
    slips = ["p", "p 6", "p 1", "p 34", "p 99", "p 13 13", "p 2 4 5 12", "p ²"]
    board = Board(built("serial", panel={"data": 13, "clock": 19, "latch": 27}, stick={"click": 4}))
    assert bench.set_up(board, dict(enumerate(slips, 1)))
    for cause in "flash", "console", "input only", "not exist", "twice", "three pin numbers":
        assert cause in bench.said
    assert json.loads(bench.file.read_text()) == {
        "panel": {"data": 13, "clock": 19, "latch": 27},
        "stick": {"click": 4},
        "speaker": None,
    }


def test_a_second_run_replaces_what_the_first_one_found(bench):
    with_dpad = built("ssd1306", panel={"data": 4})
    with_dpad.update(stick=None, dpad={"up": 13, "right": 14, "down": 23, "left": 15})
    only_click = built("max7219", buttons=dict.fromkeys("abxy"))
    for wiring in with_dpad, only_click, wired(stick={"click": 13}, buttons={"a": 27}):
        assert bench.set_up(Board(wiring))
        expect_a_working_deck(bench, wiring)
