"""Deck's calls for users' games: text, sprites, tunes, frames and saves."""

import json
from itertools import groupby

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


def test_a_message_that_moves_off_the_panel_keeps_no_more_memory(deck):
    for y in range(-200, 200):
        deck.message("credits", y)
    assert len(deck._module("deck.game_text")._messages) == 22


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
    assert calls[0] == "stall"
    assert "load" in calls


@pytest.mark.parametrize(
    ("method", "arguments", "advice"),
    [
        ("text", ("hi", 1.5, 0), "whole numbers"),
        ("text", ("", 40.0, 0), "whole numbers"),
        ("text", ("hi", 0, "top"), "whole numbers"),
        ("text", ("hi", 0, 0, "red"), "a colour is"),
        ("message", ("hi", 2.5), "whole number"),
        ("message", ("hi", 5, None), "a colour is"),
    ],
)
def test_bad_text_is_refused_and_leaves_no_trace_in_the_next(deck, method, arguments, advice):
    with pytest.raises(TypeError, match=advice):
        getattr(deck, method)(*arguments)
    assert drawn(deck, deck.text, " ", 0, 0) == bytes(128)


@pytest.mark.parametrize("ms", [None, "5"])
def test_poll_refuses_what_is_no_number_before_any_press_or_tune(deck, ms):
    with pytest.raises(TypeError):
        deck.poll(ms)


def test_a_save_is_read_back(deck):
    assert deck.load() == {}
    values = {"best": 3, "at": (1, 2), "name": "Zoë", "body": [(0, [0.1]), ()], "on": {"a": None}}
    deck.save(values)
    assert deck.load() == values


def test_the_limit_is_on_the_values_and_not_on_how_tuples_are_stored(deck):
    values = {"cells": [(1, 2)] * 250}
    deck.save(values)
    assert deck.load() == values


def test_a_float_that_json_would_round_comes_back_exactly(deck, monkeypatch):
    monkeypatch.setattr(json, "dumps", lambda it, dumps=json.dumps: dumps(it).replace("0004", ""))
    deck.save({"speed": 0.1 + 0.2})
    assert deck.load() == {"speed": 0.1 + 0.2}


def test_a_sprite_has_three_colours_and_is_transparent_elsewhere(deck):
    deck.canvas.fill(2)
    deck.sprite(["r.a", "", "g"], 4, 5)
    assert [deck.canvas.pixel(x, 5) for x in range(3, 8)] == [2, 1, 2, 3, 2]


@pytest.mark.parametrize(("x", "y"), [(-2, -1), (30, 15), (-197, 3), (40, 3)])
def test_a_sprite_is_clipped_at_the_edges(deck, x, y):
    rows = ("rga" * 70, "a.r")

    def pixel_by_pixel():
        for down, row in enumerate(rows):
            for across, letter in enumerate(row):
                deck.canvas.pixel(x + across, y + down, ".rga".index(letter))

    assert drawn(deck, deck.sprite, rows, x, y) == drawn(deck, pixel_by_pixel)


@pytest.mark.parametrize(
    ("rows", "x", "cause"),
    [("rgr", 0, "list of rows"), (["r#r"], 0, "'r#r'"), ([7], 0, "not 7"), (["r"], 1.5, "whole")],
)
def test_a_bad_sprite_is_refused(deck, rows, x, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        deck.sprite(rows, x, 0)


@pytest.mark.parametrize("muted", [False, True])
@pytest.mark.parametrize(
    "tune", [440, (440,), (440, 50, 880), (440, 50, "A", 50), (440, -1), (float("nan"), 5), "ab"]
)
def test_a_bad_tune_is_refused_at_the_call(deck, tune, muted):
    deck.speaker.muted = muted
    with pytest.raises(ValueError, match="a tune"):
        deck.speaker.play(tune)


def test_a_tune_may_be_a_list_with_floats_and_short_notes(deck, board):
    tune = [440, 50, 261.63, 99.5, 0.2, 20, 880, 0]
    deck.speaker.play(tune)
    tune.clear()
    tones = []
    for _ in range(60):
        tones.append(board.tone)
        board.clock.advance(4)
        deck.poll(4)
    assert [tone for tone, _ in groupby(tones)] == [440, 262, 0, 880, 0]


def test_a_missing_stick_is_false_and_never_moves(deck):
    stick = deck.stick2
    assert not stick
    assert (stick.dx, stick.dy, stick.held_x, stick.held_y) == (0, 0, 0, 0)


def test_each_yield_ends_a_frame_and_the_generator_starts_again(board):
    runtime = Runtime()
    load = runtime.boot(fake_modules(board, 0, runtime.files))
    seen = []

    def update(deck):
        seen.append("title")
        yield
        seen.append("game")
        yield
        seen.append("end")

    frames = load("deck.frames").Frames(load("deck").Deck(), {"update": update, "FPS": 250})
    for count in range(1, 6):
        frames.step(4)
        assert len(seen) == count
    assert seen == ["title", "game", "end", "title", "game"]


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
