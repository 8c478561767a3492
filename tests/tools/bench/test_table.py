import random

import pytest

from tools.bench import jobs, plan, rows, timing
from tools.commands import bench

BATCHES = {
    "move 3": [(5, 200)],
    "move 500": [(5.5, 330)],
    "growth": [(5.5, 5)],
    "idle": [(5, 200)],
}
PLAY_US = {"serial": 40, "scanned": 101}


class Canned:
    """A machine whose results are given."""

    def run(self, job, *arguments):
        if job == "passes":
            found = {"panel": arguments[0], "name": "big", "allocated": 0}
            return [dict(found, suspects=[0], rough=1)]
        if job == "menus":
            return [{"name": "help", "suspects": [0], "rough": 1}]
        if job == "recheck":
            kind, panel, _, suspects = arguments
            us = PLAY_US.get(panel, 70) if kind == "passes" else 41
            return [{"name": name, "pairs": [(us, 200)]} for name in suspects]
        if job == "loads":
            counts = {"collections": 10, "imports": 0, "reads": 0, "listings": 1}
            return [dict.fromkeys(rows.LOADS, counts)]
        if job == "flights":
            return [{"moves": 30_000, "won": seed != 2} for seed in arguments[0]]
        if job == "scaling":
            return [
                {"move": [(1, 1)], "food": [(1.3 if length == 5000 else 1, 1)]}
                for _, _, length in arguments[1]
            ]
        if job == "heap":
            return [{"panel": arguments[0], "toured": 1, "game": 2, "mode": "cpu", "bits": 32}]
        return [BATCHES]


@pytest.fixture
def canned(monkeypatch, micropython):
    monkeypatch.setattr(bench.jobs, "compile_all", lambda folder: None)
    monkeypatch.setattr(bench.jobs, "Unix", lambda *arguments: Canned())
    monkeypatch.setattr(bench, "find_micropython", lambda: micropython)
    monkeypatch.setattr(bench.shutil, "which", lambda program: None)
    monkeypatch.setattr(plan, "worst_latency_ms", lambda panel, step: 15)
    monkeypatch.setattr(plan, "worst_bus_us", lambda panel, ms: (2000, 25_001))


def test_each_row_is_judged_and_a_miss_is_no_error(run, canned):
    code, output = run("bench", None, "--quick")
    table = [line.split("|")[1:-1] for line in output.splitlines() if line.startswith("|")][2:]
    verdicts = [holds.strip() or "-" for _, _, target, holds in table if target.strip()]
    assert (code, " ".join(verdicts)) == (
        0,
        "yes NO yes NO yes NO yes yes yes yes NO yes NO yes yes - - yes yes yes NO NO",
    )
    assert "quick run" in output
    assert "101 us: scanned, big" in output
    assert output.count("needs Node.js") == 2


def test_strict_fails_and_names_the_rows(run, canned):
    code, output = run("bench", None, "--quick", "--strict")
    assert code == 1
    assert "| Figure" in output
    named = output.split("These rows do not hold:")[1]
    assert "The worst pass in play: 0.51 of the frame" in named
    assert "move included ... and by anything else: max7219 25 ms" in named
    assert "Allocated in play, any mode, 32-bit: not measured" in named
    assert "length 3:" not in named


def test_strict_passes_if_every_row_holds(run, canned, monkeypatch):
    table = [rows.Row("Judged", "1", "at most 1", True), rows.Row("Only shown", "2")]
    monkeypatch.setattr(plan, "on_pc", lambda *arguments: table)
    assert run("bench", None, "--strict")[0] == 0


@pytest.mark.parametrize("seed", range(5))
def test_a_machine_that_changes_speed_and_interrupts_gives_the_same_figures(seed):
    dice = random.Random(seed)

    def disturbed(pairs):
        speed = dice.choice((1, 2.4))
        return [[us * speed + 3000 * (dice.random() < 0.1) for us in pair] for pair in pairs]

    class Busy(Canned):
        def run(self, job, *arguments):
            if job == "moves":
                return [{name: disturbed(pairs * 40) for name, pairs in BATCHES.items()}]
            if job == "passes":  # the search ranks the slowest stretch only fifth
                return [{"name": str(n), "suspects": [0, 1], "rough": -n} for n in range(27)]
            if job == "recheck" and arguments[0] == "passes":
                return [
                    {
                        "name": name,
                        "pairs": disturbed([(20, 200), (90 if name == "4" else 60, 200)]),
                    }
                    for name in arguments[3]
                ]
            return super().run(job, *arguments)

    timed = timing.Timing(timing.Runner(Busy()), ["serial"], plan.FULL)
    timed.search()
    timed.measure()
    measured = {row.figure: row.measured for row in timed.table()}
    assert measured["One move, drawn and sent, length 3"].startswith("40.0 times")
    assert measured["A pass with no move due"].startswith("1/40.0")
    assert measured["The worst pass in play"].startswith("0.45 of the frame")


@pytest.mark.parametrize(
    ("too_big", "unmeasured", "judged"),
    [("5000", 1, 10), ("ws2812", 3, 10), ("moves", 1, 7), ("passes", 3, 7), ("heap", 3, 9)],
)
def test_a_job_that_does_not_fit_a_board_costs_only_its_own_rows(too_big, unmeasured, judged):
    class Small(Canned):
        def run(self, *job):
            if too_big in repr(job):
                raise jobs.OutOfMemoryError
            return super().run(*job)

    table = plan.on_board(Small(), plan.ON_BOARD)
    assert sum("out of memory" in line for line in rows.shortfalls(table)) == unmeasured
    assert sum(row.holds is not None for row in table) == judged


@pytest.mark.parametrize(("size", "holds"), [(77_824, True), (77_825, False)])
def test_the_default_panel_decides_the_heap_row(size, holds):
    usual = {"panel": "serial", "toured": size, "game": 70_000, "mode": "cpu", "bits": 32}
    found = rows.heap_rows([usual, dict(usual, panel="ws2812", toured=80_000, game=90_000)])
    assert found[0].holds == holds
    assert "ws2812" in found[2].measured


def test_without_micropython_the_cure_is_named(run, monkeypatch):
    monkeypatch.setattr(bench.jobs, "compile_all", lambda folder: None)
    monkeypatch.setattr(bench, "find_micropython", lambda: None)
    code, output = run("bench")
    assert code == 1
    assert "`make bench` installs it" in output
