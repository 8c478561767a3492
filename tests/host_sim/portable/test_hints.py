import re

import pytest

from host_sim.portable import hints
from snake.rules.modes import MODES
from snake.rules.specials import KINDS
from tests.support.every_scene import SCENES, boot, reach, until


@pytest.mark.parametrize("scene", SCENES)
def test_every_scene_has_a_hint_that_fits_and_holds_for_any_skin(scene, tmp_path):
    sim = reach(scene, tmp_path)
    keyboard, touch = hints.hint(sim, "keyboard"), hints.hint(sim, "touch")
    assert 10 < len(keyboard) <= 124
    assert not re.search(r"\b(red|green|amber|yellow|orange)\b", keyboard + touch, re.I)
    assert not re.search("Space|[Aa]rrows|WASD|Type", touch)


def test_what_is_explained_exists():
    assert set(hints.RULES) <= {mode.name for mode in MODES}
    assert set(hints.SPECIALS) <= {kind.name for kind in KINDS}
    assert set(hints._SCENES) <= set(SCENES)


def test_a_scene_without_a_hint_gets_a_general_one(monkeypatch):
    monkeypatch.delitem(hints._SCENES, "title")
    assert hints.hint(boot(), "keyboard") == "The stick chooses, and Space goes on."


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
