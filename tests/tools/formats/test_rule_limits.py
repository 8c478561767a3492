import shutil
import subprocess
import sys

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.simulator import Simulator
from tools.formats.rule_limits import check_rules


class WithRow(Runtime):
    """The firmware, with one more mode or power-up."""

    def __init__(self, row):
        super().__init__()
        self._row = row

    def boot(self, modules):
        load = super().boot(modules)
        modes, specials = load("snake.rules.modes"), load("snake.rules.specials")
        row = eval(self._row, {"Mode": modes.Mode, "Kind": specials.Kind})
        if isinstance(row, modes.Mode):
            modes.MODES += (row,)
        else:
            specials.KINDS += (row,)
        return load


def problems(row):
    return check_rules(WithRow(row).boot(fake_modules(Board(), 0)))


def test_the_shipped_rows_pass():
    assert check_rules(load_firmware) == []


def test_the_rows_in_the_docs_pass():
    lines = (FIRMWARE.parent / "docs/architecture.md").read_text("utf-8").splitlines()
    rows = [line.strip(" ,") for line in lines if line.strip().startswith(("Mode(", "Kind("))]
    assert {tuple(problems(row)) for row in rows} == {()}


@pytest.mark.parametrize(
    ("rules", "start", "limit"),
    [
        ("width=33", "width is 33", "4 to 32"),
        ("width=16.0", "width is 16.0", "whole number"),
        ("height=2", "height is 2", "4 to 16"),
        ("height=8, cell_pixels=2", "width is 32", "4 to 16"),
        ("cell_pixels=3", "cell_pixels is 3", "1 to 2"),
        ("snakes=3", "snakes is 3", "1 to 2"),
        ("humans=2", "humans is 2", "0 to 1"),
        ("rounds_to_win=3", "rounds_to_win is 3", "must be 0"),
        ("snakes=2, rounds_to_win=10", "rounds_to_win is 10", "0 to 9"),
        ("mazes=True, snakes=2", "snakes is 2", "must be 1"),
        ("mazes=True, width=16", "width is 16", "must be 32"),
        ("mazes=True, start_length=4", "start_length is 4", "2 to 3"),
        ("start_length=1", "start_length is 1", "2 to 17"),
        ("start_length=18", "start_length is 18", "2 to 17"),
        ("foods=0", "foods is 0", "1 to 509"),
        ("foods=510", "foods is 510", "1 to 509"),
        ("lives=0", "lives is 0", "from 1"),
        ("slowest_ms=7143", "slowest_ms is 7143", "6 to 7142"),
        ("slowest_ms=40", "fastest_ms is 50", "6 to 40"),
        ("fastest_ms=0, specials=True", "fastest_ms is 0", "6 to 200"),
        ("speed_up_ms=-1", "speed_up_ms is -1", "from 0"),
    ],
)
def test_a_mode_past_a_limit_is_named(rules, start, limit):
    [problem] = problems(f"Mode('mine', {rules})")
    assert problem.startswith(f"mode 'mine': {start}, but must be ")
    assert limit in problem


@pytest.mark.parametrize(
    ("values", "start", "limit"),
    [
        ("points=-10", "points is -10", "0 to 9999"),
        ("sheds=-1", "sheds is -1", "0 to 512"),
        ("period_percent=0", "period_percent is 0", "12 to 3571"),
        ("period_percent=3572", "period_percent is 3572", "12 to 3571"),
    ],
)
def test_a_power_up_past_a_limit_is_named(values, start, limit):
    [problem] = problems(f"Kind('MINE', 'IT HELPS', {values})")
    assert problem.startswith(f"power-up 'MINE': {start}, but must be ")
    assert limit in problem


@pytest.mark.parametrize(
    "rules",
    [
        "width=4, height=4, snakes=2, rounds_to_win=9, foods=10",
        "width=5, height=7, cell_pixels=2, start_length=2, humans=1, snakes=2",
        "foods=495, start_length=17, lives=99_999_999, slowest_ms=7142",
        "wraps=True, slowest_ms=6, fastest_ms=6",
    ],
)
def test_a_mode_at_the_limits_is_played_paused_and_resumed(rules):
    row = f"Mode('mine', {rules})"
    assert problems(row) == []
    sim = Simulator(WithRow(row))
    sim.app.store.settings["difficulty"] = "easy"
    sim.app.start("mine")
    while sim.state == "countdown":
        sim.run(20)
    sim.run(40)
    sim.send("pause")
    sim.run(100)
    sim.send("reset")
    sim.run(100)
    assert (sim.state, sim.game.mode.name) == ("resume", "mine")


@pytest.mark.parametrize(
    ("command", "edit", "expected"),
    [
        (["web", "--build-only"], "wraps=True, snakes=3", "mode 'wrap': snakes is 3"),
        (["sim", "--headless"], "wraps=True, foods=0", "mode 'wrap': foods is 0"),
        (["web", "--build-only"], "warps=True", 'modes.py", line {}'),
        (["web", "--build-only"], "wraps=True wraps", 'modes.py", line {}'),
        (["flash", "--port", "no-such-port"], "foods=0", "mode 'wrap': foods is 0"),
    ],
)
def test_the_commands_refuse_a_bad_row(tmp_path, command, edit, expected):
    for part in ("firmware", "host_sim", "tools"):
        shutil.copytree(FIRMWARE.parent / part, tmp_path / part)
    modes = tmp_path / "firmware/snake/rules/modes.py"
    before, after = modes.read_text("utf-8").split("wraps=True", 1)
    modes.write_text(before + edit + after, "utf-8")
    start = "import sys, tools.cli; sys.exit(tools.cli.main(sys.argv[1:]))"
    result = subprocess.run(
        [sys.executable, "-c", start, *command],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 1
    assert expected.format(before.count("\n") + 1) in result.stderr
    assert "cli.py" not in result.stderr
    assert not (tmp_path / "build").exists()
