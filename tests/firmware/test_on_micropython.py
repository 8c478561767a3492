"""The same games on CPython and on real MicroPython."""

from functools import cache

import pytest

from host_sim.cpython.runtime import FIRMWARE, Runtime
from host_sim.portable.clock import TICKS_MAX
from tests.on_micropython.replay import trace
from tests.support.native import run_micropython
from tests.support.player import Player
from tools.board.build import compile_firmware

FIRST_TICK = TICKS_MAX - 50


@cache
def scripted_game(seed):
    """Meals, a pause, a crash and a second game: the script, its length, and CPython's trace."""
    player = Player(seed).start()
    player.eat(3)
    player.tap()
    player.run(700)
    player.tap()
    player.until_state("play")
    player.eat(8)
    player.until_state("gameover")
    player.run(2500)
    player.start().eat()
    expected = trace(Runtime(), player.script, seed, player.now, FIRST_TICK)
    assert {"play", "pause", "countdown", "gameover"} <= {line.split()[1] for line in expected}
    return player.script, player.now, expected


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "game"
    compile_firmware(folder)
    return folder


@pytest.mark.parametrize("seed", [1, 2**29 - 3])
@pytest.mark.parametrize(("form", "heap"), [("py", ""), ("mpy", ""), ("mpy", "locked")])
def test_identical_frames_and_no_allocation(micropython, compiled, tmp_path, seed, form, heap):
    script, ms, expected = scripted_game(seed)
    (tmp_path / "script.txt").write_text(script)
    firmware = compiled if form == "mpy" else FIRMWARE
    arguments = (firmware, tmp_path, tmp_path / "script.txt", seed, ms, FIRST_TICK, heap)
    output = run_micropython(micropython, "tests/on_micropython/replay.py", *arguments)
    assert output.splitlines() == expected


def test_300_games_do_not_grow_the_heap(micropython):
    output = run_micropython(micropython, "tests/on_micropython/restarts.py")
    after_10, after_300 = map(int, output.split())
    assert after_300 <= after_10
