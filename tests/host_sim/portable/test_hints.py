import re

import pytest

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.portable import hints
from host_sim.portable.controls import Controls
from host_sim.portable.hardware.board import Board
from host_sim.recording.recorder import Recorder
from snake.rules.modes import MODES
from snake.rules.specials import KINDS
from tests.support.every_scene import SCENES, boot, look, reach, until


@pytest.mark.parametrize("scene", SCENES)
def test_every_scene_has_a_hint_that_fits_and_holds_for_any_skin(scene, tmp_path):
    sim = reach(scene, tmp_path)
    keyboard, touch = hints.hint(sim, "keyboard"), hints.hint(sim, "touch")
    assert 10 < len(keyboard) <= 124
    assert not re.search(r"\b(red|green|amber|yellow|orange)\b", keyboard + touch, re.I)
    assert not re.search("Space|[Aa]rrows|WASD|Type", touch)


# What a hint may promise, the key that it names, and the scenes that would keep the promise.
PROMISES = [
    ("Space (starts|plays)", "space", "play countdown level"),
    ("Space pauses", "space", "pause"),
    ("Space resumes", "space", "countdown"),
    ("Space goes back", "space", "title own_levels"),
    ("Space goes on to your initials", "space", "initials"),
    (r"Space goes on[.,]", "space", "countdown level title win"),
    ("Enter finishes", "enter", "title"),
    ("Down: menu", "down", "menu"),
    ("Down: title", "down", "title"),
    ("Up: your levels", "up", "own_levels"),
    ("up goes back", "up", "title menu"),
]


def check_promises(arrive):
    """Does all that the hint says, each on a board that `arrive` has just brought there."""
    sim = arrive()
    said, scene = sim.hint(), sim.state
    for promise, key, scenes in PROMISES:
        if re.search(promise, said):
            sim = sim or arrive()
            controls = Controls(sim)
            controls.tap(key)
            controls.run(60)
            assert sim.state in set(scenes.split()) - {scene}, said
            sim = None
    return said


@pytest.mark.parametrize("scene", SCENES)
def test_what_a_hint_says_happens(scene, tmp_path_factory):
    check_promises(lambda: look(reach(scene, tmp_path_factory.mktemp("board"))))


@pytest.mark.parametrize("stick2", [None, {"x": 34, "y": 35}], ids=["buttons", "stick"])
@pytest.mark.parametrize(
    ("mode", "scene", "ms"),
    [
        ("versus", "countdown", 400),
        ("versus", "round", 100),
        ("versus", "round", 1500),
        ("versus", "gameover", 700),
        ("versus", "gameover", 1500),
        ("versus", "gameover", 2100),
        ("coop", "gameover", 2100),
    ],
)
def test_what_a_hint_says_happens_with_two_players(stick2, mode, scene, ms):
    def arrive():
        config = load_firmware("deck.config").resolve({"stick2": stick2}, "ESP32")
        sim = Recorder(Runtime(), 1, Board(config), config)
        sim.app.start(mode)
        if scene == "gameover":
            sim.game.snakes[1].wins, sim.game.lives, sim.game.score = 2, 1, 10
        sim.send("stick", 0, -100)
        until(sim, scene).send("stick", 0, 0)
        sim.run(ms)
        return sim

    assert "Space" in check_promises(arrive) or ms < 1400


def test_the_score_line_has_the_keys_for_two_and_then_the_score_and_the_best():
    sim = boot()
    assert sim.score_line() == ""
    sim.app.store.settings["mode"] = "coop"
    assert sim.score_line() == "Player 1: arrows   Player 2: WASD"
    sim.app.start("classic")
    sim.game.score = 30
    assert sim.score_line() == "Score 30"
    sim.app.store.enter_score(sim.app.match.table, 900)
    assert sim.score_line() == "Score 30   Best 900"
    sim.app.start("versus")
    assert sim.score_line() == "Rounds 0 to 0"


def test_what_is_explained_exists():
    assert set(hints.RULES) <= {mode.name for mode in MODES}
    assert set(hints.SPECIALS) <= {kind.name for kind in KINDS}
    assert set(hints._SCENES) <= set(SCENES)


def test_a_scene_without_a_hint_gets_a_general_one(monkeypatch):
    monkeypatch.delitem(hints._SCENES, "title")
    assert hints.hint(boot(), "keyboard").startswith("Arrows are the stick, Space is A")


def test_the_title_gives_the_rule_or_else_the_goal(monkeypatch):
    sim = boot()
    sim.app.store.settings["mode"] = "wrap"
    assert hints.hint(sim, "touch").startswith(hints.RULES["wrap"])
    assert "your levels" not in hints.hint(sim, "touch")
    monkeypatch.delitem(hints.RULES, "wrap")
    assert hints.hint(sim, "touch").upper().startswith(sim.app.store.mode().goal)


@pytest.mark.parametrize(("mode", "winner"), [("cpu", "The CPU wins"), ("versus", "P2 wins")])
def test_a_duel_ends_with_the_winner_and_the_rounds(mode, winner):
    sim = boot()
    sim.app.start(mode)
    sim.game.snakes[0].wins, sim.game.snakes[1].wins = 1, 2
    sim.send("stick", 0, -100)
    said = hints.hint(until(sim, "gameover"), "keyboard")
    assert said.startswith(f"{winner}, 3 rounds to 1.")
    assert "points" not in said


def test_stopped_firmware_has_a_hint_however_broken_its_game_is():
    sim = boot()
    sim.app.start("classic")
    sim.app.tick = None
    sim.run(10)
    sim.game.mode = None
    assert hints.hint(sim, "keyboard").endswith("says why. R resets the board.")
    assert hints.hint(sim, "touch", "Reload.").endswith("says why. Reload.")


def test_a_maze_has_its_lives_and_meals_under_the_panel():
    sim = boot()
    sim.app.start("levels")
    sim.game.score, sim.game.lives = 20, 2
    assert sim.score_line() == "Score 20   Lives 2   Eat 3"


def test_the_pause_names_its_choices_and_what_a_will_do(tmp_path):
    sim = look(reach("pause", tmp_path))
    said, controls = [], Controls(sim)
    for _ in range(3):
        controls.tap("right")
        controls.run(100)
        said.append(sim.hint().split(". ")[1])
    assert said == ["Space resumes", "Space starts a new game", "Space ends this game"]
    assert sim.hint().endswith("RESUME, RESTART or QUIT.")


@pytest.mark.parametrize(("together", "opening"), [(True, "A draw"), (False, "Rounds: 0 to 1")])
def test_a_drawn_round_is_called_one(together, opening):
    sim = boot()
    sim.app.start("versus")
    if not together:
        sim.send("stick", 0, -100)
    assert until(sim, "round").hint().startswith(opening)
