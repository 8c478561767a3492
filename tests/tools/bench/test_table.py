import pytest

from tools.bench import jobs, plan, rows
from tools.commands import bench

US = {"move 3": 5, "move 500": 5.5, "baseline 3": 200, "baseline 500": 330, "idle 3": 5}


class Canned:
    """A machine whose results are given."""

    def run(self, job, *arguments):
        if job == "passes":
            us = {"serial": 40, "scanned": 101, "ws2812": 70}[arguments[0]]
            return [{"panel": arguments[0], "mode": "big", "style": "", "us": us, "allocated": 0}]
        if job == "menus":
            return [{"panel": arguments[0], "scene": "help", "us": 41}]
        if job == "loads":
            counts = {"collections": 10, "imports": 0, "reads": 0, "listings": 1}
            return [dict.fromkeys(rows.LOADS, counts)]
        if job == "flights":
            return [{"moves": 30_000, "won": seed != 2} for seed in arguments[0]]
        if job == "scaling":
            return [[{"move": 1, "food": 1.3 if case[2] == 5000 else 1} for case in arguments[1]]]
        if job == "heap":
            return [{"panel": arguments[0], "toured": 1, "game": 2, "mode": "cpu", "bits": 32}]
        return [US]


def test_each_row_is_judged_and_a_miss_is_no_error(run, monkeypatch, micropython):
    monkeypatch.setattr(bench.jobs, "compile_all", lambda folder: None)
    monkeypatch.setattr(bench.jobs, "Unix", lambda *arguments: Canned())
    monkeypatch.setattr(bench, "find_micropython", lambda: micropython)
    monkeypatch.setattr(bench.shutil, "which", lambda program: None)
    monkeypatch.setattr(plan, "worst_latency_ms", lambda panel, step: 15)
    monkeypatch.setattr(plan, "worst_bus_us", lambda panel, ms: (2000, 25_001))
    code, output = run("bench", None, "--quick")
    table = [line.split("|")[1:-1] for line in output.splitlines() if line.startswith("|")][2:]
    verdicts = [holds.strip() or "-" for _, _, target, holds in table if target.strip()]
    assert (code, " ".join(verdicts)) == (
        0,
        "yes NO yes NO yes NO NO yes NO yes yes - - yes yes yes NO NO",
    )
    assert "quick run" in output
    assert "101 us: scanned, big" in output
    assert output.count("needs Node.js") == 2


@pytest.mark.parametrize(
    ("too_big", "unmeasured", "judged"),
    [("5000", 1, 8), ("ws2812", 3, 9), ("moves", 1, 2), ("passes", 3, 6), ("heap", 3, 7)],
)
def test_a_job_that_does_not_fit_a_board_costs_only_its_own_rows(too_big, unmeasured, judged):
    class Small(Canned):
        def run(self, *job):
            if too_big in repr(job):
                raise jobs.OutOfMemoryError
            return super().run(*job)

    table = plan.on_board(Small(), plan.ON_BOARD)
    assert sum("out of memory" in row.measured for row in table) == unmeasured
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
