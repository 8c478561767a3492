import pytest

from host_sim.cpython.runtime import load_firmware
from host_sim.portable.controls import Controls
from host_sim.portable.formats.script import ScriptError, parse_script
from host_sim.portable.runner import LETTERS
from tests.support.every_scene import boot, reach


def press(controls, letter, position=""):
    used = controls.press_letter("key", letter, position)
    controls.let_go("key")
    controls.run(100)
    return used


@pytest.mark.parametrize(
    "key", [("a", "a"), ("a", ""), ("\u0444", "a"), ("\u0430", "")], ids=["us", "fr", "ru", "alike"]
)
def test_the_a_key_starts_a_game_on_any_layout(key):
    sim = boot()
    sim.run(300)
    assert press(Controls(sim), *key)
    assert (sim.state, sim.game.mode.name) == ("play", "classic")


def test_once_wasd_has_been_used_a_goes_left():
    sim = boot()
    controls = Controls(sim)
    controls.run(300)
    press(controls, "e", "d")
    assert sim.app.store.settings["mode"] == "wrap"
    press(controls, "a", "a")
    assert (sim.state, sim.app.store.settings["mode"]) == ("title", "classic")
    assert not press(controls, "x")


def test_initials_are_typed(tmp_path):
    sim = reach("initials", tmp_path)
    controls = Controls(sim)
    assert all(press(controls, *key) for key in (("x", ""), ("a", "a"), ("7", "")))
    assert sim.state == "initials"
    controls.tap("a")
    controls.run(100)
    assert (sim.state, sim.app.store.scores.initials) == ("title", "XA7")


def test_pause_and_type_in_a_script():
    assert parse_script("5 type q\n6 pause", "s") == [(5, "type", ("Q",)), (6, "pause", ())]
    for bad in ("type", "type ab", "type ?"):
        with pytest.raises(ScriptError, match="type X"):
            parse_script(f"50 {bad}", "s")


def test_the_letters_that_can_be_typed_are_the_firmwares():
    assert load_firmware("snake.saves.scores").LETTERS == LETTERS
