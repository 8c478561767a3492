"""The player's own games, started from the deck's list."""

import json
from ast import literal_eval

import pytest

from host_sim.portable.hardware.board import Board
from tests.support.bench_top import wired_as
from tests.support.native import run_micropython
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


def leave(player):
    player.send("press", "a")
    player.send("stick", 0, 100)
    player.run(2400)
    player.send("release", "a")
    player.send("stick", 0, 0)
    player.run(50)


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
    assert player.state == "own_levels"


@pytest.mark.parametrize(("line", "frames"), [("", 30), ("FPS = 7", 7), ("FPS = 0.5", 0.5)])
def test_the_frame_rate(tmp_path, capsys, line, frames):
    player = started(tmp_path, f"{line}\ndef update(deck): print(1)")
    player.run(10_000)
    assert len(capsys.readouterr().out.split()) == pytest.approx(10 * frames, abs=2)


def test_a_tap_between_two_frames_is_seen_once(tmp_path, capsys):
    source = """FPS = 2
def update(deck):
    print((deck.a.pressed, deck.b.pressed, deck.stick.dx, deck.stick.dy, deck.stick.held_x))
"""
    player = started(tmp_path, source, {"buttons": {"b": None}})
    player.tap()
    player.flick("left", "down")
    player.run(500 - 120)
    player.send("stick", 100, 0)
    player.run(1000)
    assert list(map(literal_eval, capsys.readouterr().out.splitlines())) == [
        (False, False, 0, 0, 0),
        (True, False, -1, 1, 0),
        (False, False, 1, 0, 1),
        (False, False, 0, 0, 1),
    ]


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("\ndef update(deck):\n    1 // 0", "MINE.PY LINE 3: ZERODIVISIONERROR"),
        ("x = 1\ndef update(deck)\n", "MINE.PY LINE 2: SYNTAXERROR"),
        ("def update(deck):\n    raise MemoryError", "MINE.PY LINE 2: MEMORYERROR"),
        ("x = 1", "VALUEERROR: A GAME MUST DEFINE UPDATE(DECK)"),
        ("FPS = 0\n" + IDLE, "VALUEERROR: FPS MUST BE"),
        ("import sys\nsys.exit('no stick')", "MINE.PY LINE 2: SYSTEMEXIT: NO STICK"),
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


def test_a_game_that_closes_the_deck_leaves_nothing_behind(tmp_path):
    source = "def update(deck):\n    deck.panel.brightness = 8\n    deck.close()"
    player = started(tmp_path, source, {"panel": {"type": "ws2812"}})
    player.run(200)
    assert (player.state, player.deck.panel.brightness) == ("own_levels", 4)
    assert any(player.board.frame())


NOISY = "def update(deck):\n    deck.canvas.fill(3)\n    deck.speaker.play((880, 9000))\n"
HANGS = "    deck.show()\n    import time\n    while True: time.sleep(60)"
RAISES = "    if deck.a.down and deck.stick.held_y: 1 / 0"


@pytest.mark.parametrize("panel", ["serial", "scanned", "ws2812", "max7219", "ssd1306"])
@pytest.mark.parametrize("ending", ["", HANGS, RAISES], ids=["leaves", "hangs", "raises"])
def test_the_board_is_dark_and_silent_across_every_reset(tmp_path, monkeypatch, panel, ending):
    at_resets, reset_chip = [], Board.reset_chip

    def note_then_reset(board):
        if board.clock.now and board.owners:
            board.clock.stall(100)  # longer than an eye holds a scanned row
            at_resets.append((any(board.frame()), board.tone))
        reset_chip(board)

    monkeypatch.setattr(Board, "reset_chip", note_then_reset)
    player = started(tmp_path, NOISY + ending, {"panel": {"type": panel}})
    player.run(300)
    assert (player.state, player.board.tone) == ("own_game", 880)
    leave(player)
    assert at_resets == [(False, 0), (False, 0)]


def test_the_reset_button_clears_the_rtcs_memory_and_a_game_does_not(tmp_path):
    source = "import machine, time\nmachine.RTC().memory(b'kept')\ntime.sleep(0.1)\nmachine.reset()"
    player = started(tmp_path, source)
    player.run(200)
    assert (player.state, player.board.rtc_memory) == ("title", b"kept")
    player.send("reset")
    assert player.board.rtc_memory == b""


def test_a_game_sleeps_when_idle_and_a_wakes_it(tmp_path):
    player = started(tmp_path, "from deck import loader\nloader.SLEEP_AFTER_MS = 500\n" + IDLE)
    player.run(600)
    assert (player.board.asleep, any(player.board.frame())) == (True, False)
    player.tap()
    player.run(100)
    assert (player.state, player.board.asleep, player.board.frame()[0]) == ("own_game", False, 1)


@pytest.mark.slow
def test_50_games_are_started_and_left_in_turn(tmp_path, capsys):
    (tmp_path / "games").mkdir()
    for number in range(50):
        source = f"def update(deck):\n    if not hasattr(deck, 'seen'): print({number})\n"
        (tmp_path / f"games/g{number:02}.py").write_text(source + "    deck.seen = True")
    player = Player(root=tmp_path)
    player.run(20)
    player.flick("up")
    for _ in range(50):
        player.tap()
        assert player.state == "own_game"
        leave(player)
        player.flick("right")
    assert capsys.readouterr().out.split() == [str(number) for number in range(50)]


def test_on_micropython_each_start_is_fresh(micropython, compiled, tmp_path):
    output = run_micropython(micropython, "tests/on_micropython/listed_game.py", compiled, tmp_path)
    assert output.split() == ["1", "1", "1"]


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
