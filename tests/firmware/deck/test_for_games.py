"""Deck's calls for users' games: text, message, save and load."""

import pytest

from host_sim.cpython.runtime import Importer, Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules


@pytest.fixture
def board():
    return Board()


@pytest.fixture
def deck(board, tmp_path):
    runtime = Runtime(tmp_path)
    return runtime.boot(fake_modules(board, 0, runtime.files))("deck").Deck()


def drawn(deck, draw, *arguments):
    draw(*arguments)
    picture = bytes(deck._frame)
    deck.canvas.fill(0)
    return picture


def test_small_letters_and_numbers_are_drawn(deck):
    assert drawn(deck, deck.text, "Level", 0, 0, 1) == drawn(deck, deck.text, "LEVEL", 0, 0, 1)
    assert drawn(deck, deck.text, 12, 0, 0) == drawn(deck, deck.text, "12", 0, 0, 2) != bytes(128)


def test_a_message_is_centred_or_scrolls_to_its_end(deck, board):
    assert drawn(deck, deck.message, "hi") == drawn(deck, deck.text, "HI", 12, 5)
    pictures = []
    for _ in range(36):
        pictures.append(drawn(deck, deck.message, "game over"))
        board.clock.advance(50)
    assert pictures[0] == drawn(deck, deck.text, "GAME OVER", 0, 5)
    assert pictures[-1] == drawn(deck, deck.text, "GAME OVER", -4, 5)
    board.clock.advance(5000)
    assert drawn(deck, deck.message, "game over") == pictures[0]


@pytest.mark.parametrize(
    ("method", "arguments"), [("text", (1, 0, 0)), ("message", (1,)), ("save", ({},)), ("load", ())]
)
def test_the_panel_is_made_safe_before_a_module_is_loaded(deck, monkeypatch, method, arguments):
    calls, load = [], Importer._load_source
    monkeypatch.setattr(Importer, "_load_source", lambda *it: (calls.append("load"), load(*it)))
    deck.panel.stall = lambda: calls.append("stall")
    getattr(deck, method)(*arguments)
    assert calls[:2] == ["stall", "load"]


def test_a_save_is_read_back(deck):
    assert deck.load() == {}
    deck.save({"best": 3, "at": (1, 2), "name": "Zoë"})
    assert deck.load() == {"best": 3, "at": [1, 2], "name": "Zoë"}


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (5, "takes a dict"),
        ({1: 2}, "text for keys"),
        ({"a": [{1}]}, "no set"),
        ({"a": float("nan")}, "nan"),
        ({"a": "x" * 2048}, "up to 2048 bytes"),
    ],
)
def test_what_cannot_be_kept_is_refused(deck, values, cause):
    deck.save({"best": 1})
    with pytest.raises((TypeError, ValueError), match=cause):
        deck.save(values)
    assert deck.load() == {"best": 1}


@pytest.mark.parametrize(
    ("files", "best"),
    [({"": '{"best": 1}', ".new": '{"be'}, 1), ({".new": '{"best": 2}'}, 2), ({".new": ""}, None)],
    ids=["in the write", "in FAT's rename", "in the first write"],
)
def test_a_power_cut_leaves_the_old_or_the_new(deck, tmp_path, files, best):
    (tmp_path / "saves").mkdir()
    for ending, text in files.items():
        (tmp_path / f"saves/program.json{ending}").write_text(text)
    assert deck.load().get("best") == best


def test_the_same_values_are_not_written_again(deck, tmp_path):
    deck.save({"best": 1})
    (tmp_path / "saves/program.json.new").mkdir()  # so that a write would fail
    deck.save({"best": 1})
    with pytest.raises(OSError, match=r"cannot write /saves/program\.json"):
        deck.save({"best": 2})
    assert deck.load() == {"best": 1}
