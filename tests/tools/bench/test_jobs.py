"""The jobs do the work that they claim to time. How long it takes is not checked."""

import shutil

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from snake.rules.modes import MODES
from tools.bench import jobs, plan, rows
from tools.bench.bus import worst_bus_us
from tools.bench.latency import worst_latency_ms

LITTER = """
_step = Game.step
def step(self):
    bytearray(100)
    return _step(self)
Game.step = step
"""
# Pass 57 on the title is given far more work than any other.
SPIKE = """
_update = Title.update
def update(self, ms):
    self.passes = getattr(self, "passes", -1) + 1
    if self.passes == 57:
        sum(range(100_000))
    return _update(self, ms)
Title.update = update
"""


@pytest.fixture
def unix(compiled, micropython):
    return jobs.Unix(compiled, micropython)


def test_every_mode_is_played_with_meals_and_specials(unix):
    stretches = unix.run("passes", "serial", 400, 0)
    fed = {found["name"].split(",")[0] for found in stretches if found["meals"]}
    assert fed == {mode.name for mode in MODES}
    assert any(found["specials"] for found in stretches)


def test_an_allocation_in_play_is_seen(compiled, micropython, tmp_path):
    spoilt = shutil.copytree(compiled, tmp_path / "spoilt")
    source = (FIRMWARE / "snake/rules/game.py").read_text()
    (spoilt / "game/snake/rules/game.py").write_text(source + LITTER)
    stretches = jobs.Unix(spoilt, micropython).run("passes", "serial", 80, 0)
    assert min(found["allocated"] for found in stretches) >= 100


def test_a_slow_pass_is_found_and_found_again(compiled, micropython, tmp_path):
    spoilt = shutil.copytree(compiled, tmp_path / "spoilt")
    source = (FIRMWARE / "snake/scenes/title.py").read_text()
    (spoilt / "game/snake/scenes/title.py").write_text(source + SPIKE)
    machine = jobs.Unix(spoilt, micropython)
    title, *_ = machine.run("menus", "serial", 100, 2)
    assert 57 in title["suspects"]
    again = [machine.run("recheck", "menus", "serial", 100, {"title": [1, 57]}) for _ in range(3)]
    usual, spike = (min(found["pairs"][at][0] for (found,) in again) for at in (0, 1))
    assert spike > 3 * usual


def test_the_large_field_is_measured_nearly_full(unix):
    (pairs,) = unix.run("scaling", 1, [[80, 64, 5000]])
    assert set(pairs) == {"move", "food"}


def test_the_live_heap_stays_within_its_limits(compiled, wasm):
    (tour,) = jobs.Wasm(compiled, wasm).run("heap", "serial")
    assert tour["bits"] == 32
    assert 20_000 < tour["toured"] <= tour["game"]
    assert [row for row in rows.heap_rows([tour]) if row.holds is False] == []


def test_loading_stays_within_its_counts(unix):
    (counts,) = unix.run("loads")
    assert min(counts["boot"].values()) > 0, "a counter does not count"
    assert [row for row in rows.load_rows(counts) if not row.holds] == []


def test_a_push_is_timed_until_it_is_queued():
    assert 4 < worst_latency_ms("serial", step_ms=67) <= 15


@pytest.mark.parametrize("panel", plan.SLOW_BUS_PANELS)
def test_a_slow_bus_holds_up_neither_a_pass_nor_a_push(panel):
    in_play, ever = worst_bus_us(panel, 400)
    assert 200 < in_play < ever, "the bus's time is not counted"
    found = rows.slow_bus_rows({panel: worst_latency_ms(panel, 31)}, {panel: (in_play, ever)})
    assert [row for row in found if not row.holds] == []


@pytest.mark.slow
def test_a_slow_bus_needs_less_heap_than_ws2812_and_allocates_nothing(compiled, wasm, tmp_path):
    root = shutil.copytree(compiled, tmp_path / "root")
    job = FIRMWARE.parent / "tests/on_micropython/panel_cost.py"
    shutil.copy(job, root / "bench/tools/bench/on_board")
    machine = jobs.Wasm(root, wasm)
    ((_, ws2812, _),) = machine.run("panel_cost", "ws2812")
    for panel in ("max7219", "ssd1306"):
        ((scene, live, allocated),) = machine.run("panel_cost", panel)
        assert (scene, allocated) == ("play", 0)
        assert live <= ws2812
