"""The player's own games, started from the deck's list."""

import json
from unittest.mock import Mock

import pytest

from tests.support.bench_top import wired_as
from tests.support.player import Player

IDLE = "def update(deck):\n    deck.canvas.pixel(0, 0, 1)\n"
DPAD = {"stick": None, "dpad": {"up": 13, "right": 14, "down": 4, "left": 15}}
ONLY_A_STICK = {"buttons": {"a": None, "b": None, "x": None, "y": None}}


def started(root, source, deck_json=None):
    (root / "games").mkdir(exist_ok=True)
    (root / "games/Mine.py").write_text(source)
    player = Player(1, *wired_as(deck_json or {}), root=root)
    player.run(20)
    player.flick("up")
    player.run(40)
    player.tap()
    return player


def names(player):
    return player.app.session.guest._names


def test_the_title_and_the_list_name_the_games(tmp_path, expect_screen):
    (tmp_path / "games").mkdir()
    for name in ("pong.py", "Breakout.py", "._pong.py", "notes.txt"):
        (tmp_path / "games" / name).write_text(IDLE)
    player = Player(root=tmp_path)
    player.run(4600)
    expect_screen("title-games", player.board.frame())
    player.flick("up", "right")
    expect_screen("own-games", player.board.frame())
    assert player.app.session.own_games == ["breakout", "pong"]


@pytest.mark.parametrize("deck_json", [{}, DPAD, ONLY_A_STICK], ids=["stick", "dpad", "click"])
def test_holding_a_and_down_leaves_with_any_controls(tmp_path, deck_json):
    player = started(tmp_path, IDLE, deck_json)
    player.send("press", "a")
    player.run(3000)
    assert (player.state, player.board.frame()[0]) == ("own_game", 1)
    player.send("stick", 0, 100)
    player.run(1900)
    assert player.state == "own_game"
    player.run(300)
    assert (player.state, player.app.session.guest) == ("own_levels", None)


@pytest.mark.parametrize(("line", "frames"), [("", 30), ("FPS = 7", 7), ("FPS = 0.5", 0.5)])
def test_the_frame_rate(tmp_path, line, frames):
    player = started(tmp_path, f"{line}\nseen = []\ndef update(deck): seen.append(1)")
    player.run(10_000)
    assert len(names(player)["seen"]) == pytest.approx(10 * frames, abs=2)


def test_a_tap_between_two_frames_is_seen_once(tmp_path):
    source = """FPS = 2
seen = []
def update(deck):
    seen.append((deck.a.pressed, deck.b.pressed, deck.stick.dx, deck.stick.dy, deck.stick.held_x))
"""
    player = started(tmp_path, source, {"buttons": {"b": None}})
    player.tap()
    player.flick("left", "down")
    player.run(500 - 400)  # the tap has waited for the new screen
    player.send("stick", 100, 0)
    player.run(1000)
    assert names(player)["seen"] == [
        (False, False, 0, 0, 0),
        (True, False, -1, 1, 0),
        (False, False, 1, 0, 1),
        (False, False, 0, 0, 1),
    ]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("\ndef update(deck):\n    1 // 0", "LINE 3: ZERODIVISIONERROR"),
        ("x = 1\ndef update(deck)\n", "LINE 2: SYNTAXERROR"),
        ("def update(deck):\n    raise MemoryError", "LINE 2: MEMORYERROR"),
        ("x = 1", "VALUEERROR: A GAME MUST DEFINE UPDATE(DECK)"),
        ("FPS = 0\n" + IDLE, "VALUEERROR: FPS MUST BE"),
        ("from deck import Deck\nDeck()", "LINE 2: VALUEERROR: A GAME IN /GAMES OPENS NO DECK"),
        ("import sys\nsys.exit('no stick')", "LINE 2: SYSTEMEXIT: NO STICK"),
    ],
)
def test_a_mistake_shows_its_name_and_line(tmp_path, source, fault):
    player = started(tmp_path, source)
    name, cause = player.app._scene.lines
    assert (player.state, name, cause[: len(fault)]) == ("own_game_failed", "MINE", fault)


def test_after_a_mistake_the_list_returns_and_snake_plays(tmp_path):
    player = started(tmp_path, "def update(deck): 1 // 0")
    player.until_state("own_levels")
    player.flick("up")
    player.start().eat()
    assert not (tmp_path / "crash.log").exists()


def test_snake_gets_the_deck_back_as_it_was(tmp_path):
    source = "def update(deck):\n    deck.panel.brightness = 8\n    deck.close()"
    player = started(tmp_path, source, {"panel": {"type": "ws2812"}})
    player.run(200)
    assert (player.state, player.deck.panel.brightness) == ("own_levels", 4)
    assert any(player.board.frame())


def test_a_second_ctrl_c_while_closing_still_leaves_the_panel_dark(tmp_path):
    player = started(tmp_path, IDLE)
    player.store.keep_settings = Mock(side_effect=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        player.app.close()
    player.deck.close()
    assert not any(player.board.frame())


@pytest.mark.parametrize(("sound", "tone"), [("on", 880), ("off", 0)])
def test_a_game_heeds_the_sound_setting(tmp_path, sound, tone):
    player = Player(root=tmp_path)
    player.store.settings["sound"] = sound
    player.app.pause()
    player = started(tmp_path, "def update(deck): deck.speaker.play((880, 500))")
    assert player.board.tone == tone


def test_each_game_has_its_own_save(tmp_path):
    source = "def update(deck):\n    deck.save({'runs': deck.load().get('runs', 0) + 1})\n    1 / 0"
    started(tmp_path, source)
    started(tmp_path, source)
    assert json.loads((tmp_path / "saves/mine.json").read_text()) == {"runs": 2}
