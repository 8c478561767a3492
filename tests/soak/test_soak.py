import random
import shutil

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from tests.soak.build import WIDTH_RATIO, Build
from tests.soak.errands import Player
from tests.soak.games import GAMES, NAMES
from tests.soak.handheld import Handheld, SoakError
from tests.soak.leg import Leg, checked_growth
from tests.support.native import run_micropython, run_wasm

FIRMWARE_HEAP = "tests/soak/on_board/firmware_heap.py"
IMPORTABLE = ("host_sim/portable", "host_sim/trial", "tests/on_micropython", "tests/soak/on_board")


@pytest.fixture(scope="module")
def build(micropython, tmp_path_factory):
    return Build(micropython, tmp_path_factory.mktemp("soak")).compile()


@pytest.mark.slow
def test_a_short_soak(build):
    result = Leg(build, "v1 serial", "short", 240_000).run()
    assert not result.failure
    for event in ("power cuts", "stalls", "wraps of the ticks", "scores"):
        assert result.seen["event", event], event


@pytest.mark.slow
def test_each_own_game_is_started_and_left_twice(build):
    deck = Handheld(build, "own games", {}, lambda *_: None, GAMES)
    player = Player(deck, None, random.Random(1), lambda **_: None)
    try:
        deck.power_on(1, 10**6)
        for name in NAMES * 2:
            player.play_own_game(name)
            player.find_the_title()
    finally:
        deck.power_off()
    assert deck.seen["event", "resets"] == 4 * len(NAMES)


def test_an_exception_fails_the_soak_with_its_traceback(build, tmp_path):
    spoilt = Build(build.micropython, shutil.copytree(build.folder, tmp_path / "spoilt"))
    module = "snake/scenes/title.py"
    source = (FIRMWARE / module).read_text() + "Title.update = lambda self, ms: 1 // 0\n"
    (spoilt.folder / "firmware" / module).write_text(source)  # source shadows bytecode
    assert "ZeroDivisionError" in Leg(spoilt, "v1 serial", "spoilt", 1000).run().failure


def test_a_leak_is_growth_and_one_step_is_not():
    assert checked_growth([100_000] * 20 + [105_000] * 10) == 0
    with pytest.raises(SoakError, match="heap growth"):
        checked_growth(range(100_000, 106_000, 200))


@pytest.mark.slow
def test_the_cap_rests_on_the_true_ratio_of_64_to_32_bits(build, wasm, tmp_path):
    arguments = (FIRMWARE_HEAP, build.folder / "firmware", tmp_path)
    wide = int(run_micropython(build.micropython, *arguments))
    narrow = int(run_wasm(wasm, *arguments, importable=IMPORTABLE))
    assert wide / narrow == pytest.approx(WIDTH_RATIO, rel=0.05)
