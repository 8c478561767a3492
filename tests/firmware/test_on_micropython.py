"""The same games on CPython and on real MicroPython, 64-bit and 32-bit."""

import json
import shutil
from functools import cache, partial
from itertools import product

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.clock import TICKS_MAX
from snake.rules.modes import MODES
from tests.on_micropython.replay import IN_PLAY, trace
from tests.support.bench_top import wired_as
from tests.support.native import run_micropython, run_wasm
from tests.support.player import Player
from tests.support.sampling import sample

FIRST_TICK = TICKS_MAX - 50
ADD_AT_EVERY_MOVE = """
def step(game, step=Game.step, large={}):
    large += 1
    return step(game)
Game.step = step
"""
LITTER = """
import gc
def measure():
    bytearray(100_000)
    print(gc.mem_alloc())
    gc.collect()
    yield
    print(gc.mem_alloc())
slices = measure()
"""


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
    player.tap()
    player.flick("up")
    for _ in range(3):
        player.tap()
    player.start().eat()
    expected = trace(Runtime(), player.script, seed, player.now, FIRST_TICK)
    assert {"play", "pause", "countdown", "gameover", "initials"} <= {
        line.split()[1] for line in expected
    }
    return player.script, player.now, expected


@cache
def piloted_game(mode):
    """The autopilot plays for a while. Then the game is paused, and left to crash."""
    script, ms = "14000 a\n14500 right\n14700 a", 22_000
    return script, ms, trace(Runtime(), script, 1, ms, FIRST_TICK, mode=mode)


@pytest.fixture
def replay(request, bits, tmp_path):
    run, port = (run_wasm, "wasm") if bits == 32 else (run_micropython, "micropython")
    run = partial(run, request.getfixturevalue(port), "tests/on_micropython/replay.py")

    def replay(firmware, script, seed, ms, heap, deck_json, mode=""):
        (tmp_path / "script.txt").write_text(script)
        (tmp_path / "wiring.json").write_text(json.dumps(wired_as(deck_json)[0].wiring))
        if deck_json:
            (tmp_path / "deck.json").write_text(json.dumps(deck_json))
        arguments = (firmware, tmp_path, tmp_path / "script.txt", seed, ms, FIRST_TICK, heap, mode)
        return run(*arguments).splitlines()

    return replay


@pytest.mark.parametrize("seed", sample([1, 2**29 - 3], quick=[1]))
@pytest.mark.parametrize(
    ("bits", "form", "heap"),
    [(64, "py", ""), (64, "mpy", ""), (64, "mpy", "locked"), (32, "mpy", "locked")],
)
def test_identical_frames_and_no_allocation(replay, compiled, seed, form, heap):
    script, ms, expected = scripted_game(seed)
    assert replay(compiled if form == "mpy" else FIRMWARE, script, seed, ms, heap, {}) == expected


@pytest.mark.parametrize(
    "deck_json",
    [{"board": "matrixdeck-s3"}, {"panel": {"type": "ws2812"}}, {"tiles": {"mirror": True}}],
    ids=["scanned", "ws2812", "serial"],
)
@pytest.mark.parametrize("bits", sample([64, 32], quick=[64]))
def test_no_panel_allocates_in_play(replay, compiled, deck_json):
    script, _, _ = scripted_game(1)
    runtime = Runtime()
    (runtime.root / "deck.json").write_text(json.dumps(deck_json))
    expected = trace(runtime, script, 1, 8000, FIRST_TICK, wiring=wired_as(deck_json)[0].wiring)
    assert expected[-1].split()[1] in (*IN_PLAY, "pause")
    assert replay(compiled, script, 1, 8000, "locked", deck_json) == expected


@pytest.mark.parametrize(
    ("bits", "total", "state"),
    [(32, 2**30 - 1, "play"), (32, 2**30, "stopped"), (64, 2**30, "play")],
)
def test_only_32_bits_catch_a_large_integer(replay, compiled, tmp_path_factory, total, state):
    game = shutil.copytree(compiled, tmp_path_factory.mktemp("spoilt") / "game")
    source = (FIRMWARE / "snake/rules/game.py").read_text()
    (game / "snake/rules/game.py").write_text(source + ADD_AT_EVERY_MOVE.format(total - 1))
    assert replay(game, "", 1, 7500, "locked", {}, "wrap")[-1].split()[1] == state


def test_the_browser_has_execfile_for_own_games(wasm, tmp_path):
    (tmp_path / "has.py").write_text("print(callable(execfile))")
    assert run_wasm(wasm, tmp_path / "has.py").strip() == "True"


@pytest.mark.parametrize(
    "deck_json",
    [{}, {"dpad": {"up": 13, "right": 14, "down": 4, "left": 15}}],
    ids=["stick", "dpad"],
)
def test_the_way_outs_callback_cannot_swallow_a_ctrl_c(micropython, tmp_path, deck_json):
    (tmp_path / "deck.json").write_text(json.dumps(deck_json))
    script = "tests/on_micropython/way_out_callback.py"
    said = run_micropython(micropython, script, FIRMWARE, tmp_path)
    assert said.splitlines() == ["returned interrupt"] * 6


def test_garbage_is_collected_between_slices(wasm, tmp_path):
    (tmp_path / "litter.py").write_text(LITTER)
    before, after = map(int, run_wasm(wasm, tmp_path / "litter.py").split())
    assert before - after > 90_000


@pytest.mark.slow
def test_300_games_do_not_grow_the_heap(micropython, compiled, tmp_path):
    script = "tests/on_micropython/restarts.py"
    # Each game collects several times, which takes longer the larger the heap is.
    output = run_micropython(micropython, "-X", "heapsize=700K", script, compiled, tmp_path)
    after_100, after_300 = map(int, output.split())
    assert after_300 <= after_100


@pytest.mark.parametrize(
    ("bits", "mode"),
    sample(
        product([64, 32], [mode.name for mode in MODES]), quick=[(32, "arcade"), (64, "levels")]
    ),
)
def test_every_mode_plays_alike_and_without_allocating(replay, compiled, mode):
    script, ms, expected = piloted_game(mode)
    assert replay(compiled, script, 1, ms, "locked", {}, mode) == expected


@pytest.mark.parametrize(
    ("bits", "mode"),
    sample([(32, "arcade"), (64, "levels"), (64, "versus")], quick=[(64, "versus")]),
)
def test_one_colour_plays_alike_and_without_allocating(replay, compiled, mode):
    script, ms, deck_json = "8000 a\n8200 right\n8400 a", 14_000, {"panel": {"type": "max7219"}}
    runtime = Runtime()
    (runtime.root / "deck.json").write_text(json.dumps(deck_json))
    wiring = wired_as(deck_json)[0].wiring
    expected = trace(runtime, script, 1, ms, FIRST_TICK, wiring=wiring, mode=mode)
    assert replay(compiled, script, 1, ms, "locked", deck_json, mode) == expected


@pytest.mark.slow
@pytest.mark.parametrize("file_system", ["littlefs", "fat"])
def test_a_power_cut_leaves_the_old_save_or_the_new(micropython, compiled, file_system):
    script = "tests/on_micropython/save_cuts.py"
    output = run_micropython(micropython, "-X", "heapsize=16M", script, compiled, file_system)
    cuts = [int(line.split()[2]) for line in output.splitlines() if line.startswith("cuts")]
    assert len(cuts) == 17
    assert min(cuts) > 0
