import pytest

from host_sim.cpython.runtime import load_firmware
from host_sim.portable.controls import Controls
from host_sim.portable.formats.script import ScriptError, parse_script
from host_sim.portable.runner import LETTERS
from tests.support.every_scene import boot, reach
from tools.formats.replay import Replay, parse_replay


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


def test_the_a_key_answers_press_a_after_wasd_and_steers_in_the_game():
    sim = boot()
    controls = Controls(sim)
    controls.run(300)
    press(controls, "e", "d")
    press(controls, "a", "a")
    assert (sim.state, sim.game.mode.name) == ("play", "wrap")
    press(controls, "a", "a")
    assert (sim.state, sim.inputs[-2][1:]) == ("play", ("stick", (-100, 0)))
    assert not press(controls, "x")


def test_in_a_menu_the_a_key_goes_left_unless_the_page_says_press_a():
    sim = boot()
    controls, before = Controls(sim), dict(sim.app.store.settings)
    for letter in "sda":
        controls.run(500)
        press(controls, letter, letter)
    assert (sim.state, sim.app._scene.page, sim.app.store.settings) == ("menu", 0, before)
    for letter in "aa":  # to BACK, which does
        press(controls, letter, letter)
    assert sim.state == "title"


@pytest.mark.parametrize("terminal", [False, True])
@pytest.mark.parametrize(
    ("keys", "name"),
    [("j space o space e space", "JOE"), ("t o x erase m enter", "TOM"), ("a l enter", "AL")],
)
def test_keys_of_one_frame_sign_in_order_and_are_recorded(tmp_path, terminal, keys, name):
    sim = reach("initials", tmp_path)
    earlier = len(sim.inputs)
    controls = Controls(sim)
    for key in keys.split():
        if len(key) == 1:
            controls.tap_letter(key)
        elif terminal:
            controls.tap(key)
        else:
            controls.hold(key, key)
    controls.run(1000)
    assert (sim.state, sim.app.store.scores.initials) == ("title", name)
    script = Replay(sim.inputs, 1, {}, end_ms=sim.now).text()
    assert parse_replay(script, "game").events == sim.inputs
    assert len(sim.inputs) - earlier == len(keys.split())


def hold_in_a_terminal(controls, key):
    for ms in [500] + [30] * 40:
        controls.tap(key)
        controls.run(ms)


@pytest.mark.parametrize("key", ["space", "enter"])
def test_a_repeating_key_neither_signs_nor_starts_a_game(tmp_path, key):
    sim = reach("gameover", tmp_path)
    controls = Controls(sim)
    controls.run(700)
    hold_in_a_terminal(controls, key)
    assert sim.state == "initials"
    for letter in "joe":
        controls.tap_letter(letter)
    hold_in_a_terminal(controls, key)
    assert sim.state == "title"
    controls.run(700)
    controls.tap(key)
    controls.run(100)
    assert sim.state == "play"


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
