import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.wiring import S3, V1
from snake import VERSION
from tests.support.bench_top import wired_as
from tests.support.native import run_micropython
from tests.support.player import Player
from tools.formats import deck_file
from tools.formats.deck_file import in_force

IN_DOUBT = [
    '{"panel": {"type": "ws2812", "brightnes": 2}}',
    '{"panel": {"type": "ws2812"}',
    '{"pannel": {"type": "ws2812"}}',
    '{"display": "ws2812"}',
    '{"type": "ws2812"}',
    '{"bord": "matrixdeck-s3"}',
    '{"board": "s3"}',
    '{"tiles": {"rotation": 45}}',
    '{"panel": {"data": 28}}',
    '{"stick": {"swap": true, "panel": {"type": "ws2812"}}}',
    '{"stik": {}}',
    '{"panel": {"data": 4}, "speaker": 4}',
    '{"panel": {"data": 4}, "stick": {"click": 4, "push": 95}}',
    '{"panel": {"data": 15, "latch": 19}}',
    "{}" + " " * 5000,
]


def run_main(board, text):
    """Runs main.py until it ends, or for 40 ms."""
    runtime = Runtime()
    (runtime.root / "deck.json").write_text(text)

    def interrupt(_ms):
        if board.clock.now > 40:
            board.clock.on_sleep = None
            raise KeyboardInterrupt

    board.clock.on_sleep = interrupt
    runtime.boot(fake_modules(board, 0, runtime.files))("main")


@pytest.mark.parametrize(("wiring", "chip"), [(V1, "ESP32"), (S3, "ESP32-S3")], ids=["v1", "s3"])
@pytest.mark.parametrize("text", IN_DOUBT, ids=lambda text: text[:60].strip())
def test_a_panel_in_doubt_gets_no_signal(text, wiring, chip, capsys):
    board = Board(wiring)
    run_main(board, text)
    assert not board.driven
    config, complaint = in_force(text.encode(), chip)
    reason, outcome = capsys.readouterr().out.splitlines()
    assert (reason, config["panel"]) == ("deck.json: " + config["fault"], None)
    assert "not started" in outcome
    assert "does not start" in complaint


def test_main_says_once_that_the_game_runs(capsys):
    with pytest.raises(KeyboardInterrupt):
        run_main(Board(), "{}")
    assert capsys.readouterr().out == f"MatriXDeck Snake {VERSION} is running: title\n"


@pytest.mark.parametrize("kind", ["scanned", "ws2812"])
def test_a_fault_elsewhere_is_shown_on_the_owners_panel(kind):
    board, _ = wired_as({"panel": {"type": kind}})
    player = Player(1, board, json.dumps({"panel": {"type": kind}, "stick": {"push": 95}}))
    player.run(100)
    assert player.app._scene.lines == ("CONFIG", "STICK.PUSH HAS A BAD VALUE")
    assert any(board.frame())
    player.tap()
    assert player.state == "title"
    assert not (board.panel.overload_ms if kind == "scanned" else board.panel.garbled)


def test_the_boot_is_whole_with_a_fault_and_a_held_down():
    board = Board()
    board.set_button("a", True)
    player = Player(1, board, '{"stick": {"push": 95}}')
    assert player.state == "test"
    player.send("release", "a")
    player.tap("b")
    player.flick("down")
    player.turn_to("SKIN").flick("up")
    player.run(50)
    player.start().run(50)
    player.tap()
    player.send("reset")
    player.run(50)
    player.tap()
    assert player.state == "resume"


def salvaged(written, chip="ESP32"):
    return in_force(json.dumps(written).encode(), chip)[0]


def test_sound_sections_are_kept():
    config = salvaged({"stick": {"x": 34, "push": 95}, "buttons": {"a": 4}, "speaker": 21})
    assert (config["stick"]["x"], config["buttons"]["a"], config["speaker"]) == (36, 4, 21)


def test_defaults_keep_off_the_panels_pins():
    config = salvaged({"panel": {"data": 19, "latch": 33}, "speaker": "4", "buttons": {"a": "4"}})
    assert (config["speaker"], config["buttons"]) == (None, {"a": 32, "b": None, "x": 25, "y": 26})


def test_no_pin_is_picked_for_a_control_whose_default_is_taken():
    assert salvaged({"panel": {"clock": 32}, "buttons": {"a": "4"}})["panel"] is None


def test_the_default_speaker_keeps_off_a_pin_that_was_given_to_a_button():
    assert salvaged({"buttons": {"a": 19, "b": 99}})["speaker"] is None


PINS = st.sampled_from([0, 2, 4, 5, 7, 12, 19, 21, 27, 32, 33, 36, 99, None, "4"])


def section(*keys):
    return st.dictionaries(st.sampled_from(keys), PINS, max_size=2)


@given(
    st.fixed_dictionaries(
        {},
        optional={
            "board": st.sampled_from(["matrixdeck-v1", "matrixdeck-s3"]),
            "panel": section("data", "latch"),
            "stick": section("x", "click", "push"),
            "stick2": section("x", "y"),
            "buttons": section("a", "b"),
            "speaker": PINS,
        },
    ),
    st.sampled_from(["ESP32", "ESP32-S3"]),
)
def test_what_is_salvaged_is_a_good_file_with_the_owners_panel(written, chip):
    config = salvaged(written, chip)
    config.pop("fault", None)
    if config["panel"]:
        assert deck_file.parse(json.dumps(config).encode(), chip) == config
        assert written.get("panel", {}).items() <= config["panel"].items()


def test_micropython_salvages_the_same(micropython):
    texts = [*IN_DOUBT, '{"stick": {"swp": 1}}', '{"panel": {"data": 32}, "buttons": {"a": 99}}']
    program = f"""
import json, sys
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
sys.modules.update(fake_modules(Board(), 0))
from deck.parsing.salvage import salvage
print(json.dumps([salvage(text.encode(), "ESP32") for text in {texts!r}]))
"""
    expected = [in_force(text.encode(), "ESP32")[0] for text in texts]
    for config in expected:
        del config["fault"]
    on_micropython = json.loads(run_micropython(micropython, "-c", program))
    assert on_micropython == [config["panel"] and config for config in expected]


def test_a_fault_elsewhere_keeps_the_buttons_levels_and_a_fault_in_them_keeps_the_panel():
    config = salvaged({"pressed_high": [34], "buttons": {"a": 34}, "speaker": "x"})
    assert (config["pressed_high"], config["buttons"]["a"]) == ([34], 34)
    assert "pressed_high" not in salvaged({"pressed_high": "yes"})
