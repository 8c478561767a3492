"""The same games on CPython and on real MicroPython."""

import json
from functools import cache

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime
from host_sim.portable.clock import TICKS_MAX
from snake.rules.modes import MODES
from tests.on_micropython.replay import IN_PLAY, trace
from tests.support.bench_top import wired_as
from tests.support.native import run_micropython
from tests.support.player import Player
from tools.board.build import compile_firmware

FIRST_TICK = TICKS_MAX - 50


@cache
def scripted_game(seed):
    """Meals, a pause, a crash and a second game: the script, its length, and CPython's trace."""
    player = Player(seed)
    player.run(100)
    player.tap()
    player.eat(3)
    player.tap()
    player.run(700)
    player.tap()
    player.until_state("play")
    player.eat(8)
    player.until_state("gameover")
    player.until_state("initials")
    player.flick("up")
    for _ in range(3):
        player.tap()
    player.start().eat()
    expected = trace(Runtime(), player.script, seed, player.now, FIRST_TICK)
    assert {"play", "pause", "countdown", "gameover", "initials"} <= {
        line.split()[1] for line in expected
    }
    return player.script, player.now, expected


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "game"
    compile_firmware(folder)
    return folder


@pytest.fixture
def replay(micropython, tmp_path):
    def replay(firmware, script, seed, ms, heap, deck_json, mode=""):
        (tmp_path / "script.txt").write_text(script)
        (tmp_path / "wiring.json").write_text(json.dumps(wired_as(deck_json)[0].wiring))
        if deck_json:
            (tmp_path / "deck.json").write_text(json.dumps(deck_json))
        arguments = (firmware, tmp_path, tmp_path / "script.txt", seed, ms, FIRST_TICK, heap, mode)
        output = run_micropython(micropython, "tests/on_micropython/replay.py", *arguments)
        return output.splitlines()

    return replay


@pytest.mark.parametrize("seed", [1, 2**29 - 3])
@pytest.mark.parametrize(("form", "heap"), [("py", ""), ("mpy", ""), ("mpy", "locked")])
def test_identical_frames_and_no_allocation(replay, compiled, seed, form, heap):
    script, ms, expected = scripted_game(seed)
    assert replay(compiled if form == "mpy" else FIRMWARE, script, seed, ms, heap, {}) == expected


@pytest.mark.parametrize(
    "deck_json",
    [{"board": "matrixdeck-s3"}, {"panel": {"type": "ws2812"}}, {"tiles": {"mirror": True}}],
    ids=["scanned", "ws2812", "serial"],
)
def test_no_panel_allocates_in_play(replay, compiled, deck_json):
    script, _, _ = scripted_game(1)
    free = replay(compiled, script, 1, 8000, "", deck_json)
    assert free[-1].split()[1] in (*IN_PLAY, "pause")
    assert replay(compiled, script, 1, 8000, "locked", deck_json) == free


def test_300_games_do_not_grow_the_heap(micropython, tmp_path):
    output = run_micropython(micropython, "tests/on_micropython/restarts.py", FIRMWARE, tmp_path)
    after_100, after_300 = map(int, output.split())
    assert after_300 <= after_100


@pytest.mark.parametrize("mode", [mode.name for mode in MODES])
def test_every_mode_plays_alike_and_without_allocating(replay, compiled, mode):
    """The autopilot plays for a while. Then the game is paused, and left to crash."""
    script = "14000 a\n14200 right\n14400 a"
    expected = trace(Runtime(), script, 1, 22_000, FIRST_TICK, mode=mode)
    assert replay(compiled, script, 1, 22_000, "locked", {}, mode) == expected


@pytest.mark.parametrize("file_system", ["littlefs", "fat"])
def test_a_power_cut_leaves_the_old_save_or_the_new(micropython, compiled, file_system):
    script = "tests/on_micropython/save_cuts.py"
    output = run_micropython(micropython, "-X", "heapsize=16M", script, compiled, file_system)
    cuts = [int(line.split()[2]) for line in output.splitlines() if line.startswith("cuts")]
    assert len(cuts) == 17
    assert min(cuts) > 0
