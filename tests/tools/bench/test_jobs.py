"""The jobs do the work that they claim to time. How long it takes is not checked."""

import shutil

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from snake.rules.modes import MODES
from tools.bench import jobs, plan, rows
from tools.bench.simulated import worst_bus_us, worst_latency_ms
from tools.common.errors import UserError

# Every move allocates, and those of Wrap are given far more work than any other.
SPOILT_STEP = """
_step = Game.step
def step(self):
    bytearray(100)
    if self.mode.name == "wrap":
        sum(range(200_000))
    return _step(self)
Game.step = step
"""
SPOILT_WAY_OUT = """
_check = WayOut._check
WayOut._check = lambda self, timer: _check(self, bytearray(100))
"""
# A PC has far more than this free, and a chip just less.
SPOILT_THRESHOLD = """
if gc.mem_free() < 145 * _COLLECT_EVERY // 8:  # 145 KB
    _COLLECT_EVERY //= 8
"""


@pytest.fixture
def unix(compiled, micropython):
    return jobs.Unix(compiled, micropython)


@pytest.fixture(scope="module")
def spoilt(tmp_path_factory, micropython):
    folder = tmp_path_factory.mktemp("spoilt")
    source = shutil.copytree(FIRMWARE, folder / "firmware")
    with (source / "snake/rules/game.py").open("a") as file:
        file.write(SPOILT_STEP)
    with (source / "deck/way_out.py").open("a") as file:
        file.write(SPOILT_WAY_OUT)
    with (source / "on_demand.py").open("a") as file:
        file.write(SPOILT_THRESHOLD)
    jobs.compile_all(folder / "compiled", source)
    return jobs.Unix(folder / "compiled", micropython)


def test_every_mode_is_played_with_meals_and_specials_and_allocates_nothing(unix):
    stretches = unix.run("passes.allocation", "serial", 400)
    fed = {name.split(", ")[1] for name, found in stretches.items() if found["meals"]}
    assert fed == {mode.name for mode in MODES}
    assert any(found["specials"] for found in stretches.values())
    assert rows.allocation_row(64, [stretches]).holds


def test_an_allocation_in_play_is_seen(spoilt):
    stretches = spoilt.run("passes.allocation", "serial", 80)
    assert min(found["allocated"] for found in stretches.values()) >= 100


def test_an_own_games_passes_allocate_nothing_and_the_way_outs_timer_counts(unix, spoilt):
    arguments = ("own_game.allocation", "serial", unix.run("own_game.note")["note"], 300)
    assert rows.allocation_row(64, [unix.run(*arguments)]).holds
    assert not rows.allocation_row(64, [spoilt.run(*arguments)]).holds


@pytest.mark.slow
def test_an_own_game_has_the_heap_without_snake(compiled, wasm):
    machine = jobs.Wasm(compiled, wasm)
    live = machine.run("own_game.heap", "serial", machine.run("own_game.note")["note"])["live"]
    assert 20_000 < live < machine.run("startup.heap", "serial")["title"] / 2


def test_a_slow_pass_is_found_in_the_firmware_that_has_it(unix, spoilt):
    usual = plan.ratios(unix, 1, "passes.worst", "serial", 60, 2, 3)
    slow = plan.ratios(spoilt, 1, "passes.worst", "serial", 60, 2, 3)
    assert ": wrap, " in rows.pass_row("serial", slow).measured
    assert max(one.us for one in slow.values()) > 3 * max(one.us for one in usual.values())


def test_the_large_field_is_measured_nearly_full(unix):
    assert set(unix.run("moves.scaling", 1, 80, 64, 5000)) == {"move", "food"}


def test_the_boot_keeps_to_its_counts(unix):
    assert rows.shortfalls(plan.boot_rows(unix)) == []
    counts = unix.run("startup.boot", 146_880)
    assert counts["reads"] > 500
    assert counts["collections"] > 10


def test_a_boot_that_collects_too_often_only_on_a_chips_heap_is_seen(spoilt):
    (shortfall,) = rows.shortfalls(plan.boot_rows(spoilt))
    assert shortfall.startswith("Collections in a boot")


@pytest.mark.slow
def test_a_game_weighs_more_than_the_title(compiled, wasm):
    heap = jobs.Wasm(compiled, wasm).run("startup.heap", "serial")
    assert 20_000 < heap["title"] < heap["game"]


def test_a_push_is_timed_until_it_is_queued():
    assert 4 < worst_latency_ms("serial", step_ms=67) <= 15


@pytest.mark.parametrize("panel", plan.SLOW_BUS_PANELS)
def test_a_slow_bus_holds_up_neither_a_pass_nor_a_push(panel):
    in_play, ever = worst_bus_us(panel, 400)
    assert 200 < in_play < ever, "the bus's time is not counted"
    assert all(row.holds for row in rows.bus_rows({panel: (in_play, ever)}))
    assert worst_latency_ms(panel, 31) <= 15


@pytest.mark.slow
@pytest.mark.parametrize("panel", ["max7219", "ssd1306"])
def test_a_slow_bus_allocates_nothing(compiled, wasm, panel):
    stretches = jobs.Wasm(compiled, wasm).run("passes.allocation", panel, 200)
    assert rows.allocation_row(32, [stretches]).measured == "0 bytes"


def test_a_job_that_never_ends_is_stopped(micropython):
    with pytest.raises(UserError, match="endless loop"):
        jobs.run_micropython(micropython, "-c", "while True: pass", timeout=0.01)
