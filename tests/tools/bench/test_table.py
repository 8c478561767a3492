import random

import pytest

from tools.bench import jobs, plan, rows
from tools.commands import bench

BATCHES = {
    "move": [(5, 200)],
    "growth": [(5.5, 5)],
    "idle": [(5, 200)],
}
PLAY_US = {"serial": 40, "scanned": 101}


class Canned:
    """A machine whose results are given."""

    def run(self, job, *arguments):
        if job == "passes.worst":
            return {"big": [(PLAY_US.get(arguments[0], 70), 200)]}
        if job == "own_game.note":
            return {"note": ""}
        if job.endswith(".allocation"):
            return {arguments[0]: {"allocated": 16 * (arguments[0] == "ws2812")}}
        if job == "moves.scaling":
            return {"move": [(1, 1)], "food": [(1.3 if 5000 in arguments else 1, 1)]}
        if job == "startup.heap":
            return {"title": 1024, "game": 2048, "mode": "cpu"}
        if job == "startup.boot":
            return {"reads": 800, "collections": 30 if arguments[0] > 140_000 else 200}
        assert job == "moves.drawn"
        return BATCHES


@pytest.fixture
def canned(monkeypatch, micropython):
    monkeypatch.setattr(bench.jobs, "compile_all", lambda *folders: None)
    monkeypatch.setattr(bench.jobs, "Unix", lambda *arguments: Canned())
    monkeypatch.setattr(bench, "find_micropython", lambda: micropython)
    monkeypatch.setattr(bench.shutil, "which", lambda program: None)
    monkeypatch.setattr(plan, "worst_latency_ms", lambda panel: 15)
    monkeypatch.setattr(plan, "worst_bus_us", lambda panel, ms: (2000, 25_001))


def test_each_row_is_judged_and_a_miss_is_no_error(run, canned):
    code, output = run("bench", None, "--quick")
    table = [line.split("|")[1:-1] for line in output.splitlines() if line.startswith("|")][2:]
    verdicts = [holds.strip() or "-" for _, _, target, holds in table if target.strip()]
    assert (code, " ".join(verdicts)) == (
        0,
        "yes yes yes yes NO yes NO yes yes yes yes NO NO yes yes NO",
    )
    assert "quick run" in output
    assert "101 us: big" in output
    assert "16 bytes (ws2812)" in output
    assert output.count("needs Node.js") == 2


def test_strict_fails_and_names_the_rows(run, canned):
    code, output = run("bench", None, "--quick", "--strict")
    assert code == 1
    assert "| Figure" in output
    named = output.split("These rows do not hold:")[1]
    assert "The worst pass in play, scanned: 0.51 of the frame" in named
    assert "held by anything else: max7219 25 ms" in named
    assert "Allocated in play, any mode or an own game, 32-bit: not measured" in named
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

    class Busy:
        def run(self, job):
            return {"idle": disturbed([(5, 200)] * 25)}

    found = plan.ratios(Busy(), 15, "moves.drawn")
    assert found["idle"].value == pytest.approx(1 / 40)


@pytest.mark.parametrize(
    ("too_big", "unmeasured", "judged"),
    [("5000", 1, 7), ("ws2812", 2, 7), ("drawn", 1, 6), ("passes", 3, 5), ("heap", 3, 8)],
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


def test_without_micropython_the_cure_is_named(run, monkeypatch):
    monkeypatch.setattr(bench.jobs, "compile_all", lambda folder: None)
    monkeypatch.setattr(bench, "find_micropython", lambda: None)
    code, output = run("bench")
    assert code == 1
    assert " bench` installs it" in output
