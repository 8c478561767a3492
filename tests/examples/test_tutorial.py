"""Follows docs/games.md and docs/bots.md, step by step."""

import json
import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from host_sim.portable.frames import AMBER, RED
from matrixdeck_snake.testing import play as play_game
from tests.support.native import ROOT
from tests.support.player import Player
from tools import cli

PAGE = (ROOT / "docs/games.md").read_text() + (ROOT / "docs/bots.md").read_text()
FILES = dict(re.findall(r"(?s)Save this as `(\S+)`:\n\n```python\n(.*?)```", PAGE))
ADDITIONS = re.findall(r"(?s)Add at the (top|end):\n\n```python\n(.*?)```", PAGE)
COMMANDS = [
    shlex.split(line, comments=True) for line in re.findall(r"(?m)^matrixdeck-snake (.*)", PAGE)
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    for name, source in FILES.items():
        Path(name).write_text(source)

    def run(*command):
        assert cli.main(list(command)) == 0
        return capsys.readouterr().out

    return run


def write_dot(additions):
    source = FILES["dot.py"]
    for where, lines in additions:
        source = lines + source if where == "top" else source + lines
    Path("dot.py").write_text(source)


@pytest.fixture
def play(run):
    def play(additions, script, seconds, *options):
        """Returns the panel's rows."""
        write_dot(additions)
        Path("keys.txt").write_text(script)
        options += ("--headless", "--script", "keys.txt", "--seconds", str(seconds))
        return run(*COMMANDS[0], *options).splitlines()[:16]

    return play


def test_step_1_shows_a_dot(play):
    assert play([], "", 0.2)[8] == "." * 16 + "*" + "." * 15


def test_step_2_moves_it_while_the_stick_is_held(play):
    rows = play(ADDITIONS[:1], "100 stick -100 0\n500 stick 0 0", 0.8)
    assert rows[8].index("*") == 10


def test_step_3_shows_a_hint_and_then_the_score(play):
    assert "*" in play(ADDITIONS[:3], "", 0.2)[0]
    rows = play(ADDITIONS[:3], "100 stick 100 0", 0.9)
    assert [row[:4] for row in rows[:5]] == [".@..", "@@..", ".@..", ".@..", "@@@."]


def test_step_4_keeps_the_best_score(play):
    for script in ("100 stick 100 0", "100 stick -100 0"):  # past the food, then away from it
        play(ADDITIONS, script, 1.5, "--data", "data")
        (save,) = Path("data").rglob("dot.json")
        assert json.loads(save.read_text()) == {"best": 1}


def test_step_5_starts_it_from_the_title_and_comes_back(run, tmp_path):
    write_dot(ADDITIONS)
    Path("games").mkdir()
    shutil.copy("dot.py", "games")  # as `flash --add` does
    player = Player(root=tmp_path)
    player.run(20)
    player.flick("up")
    player.run(40)
    player.tap()
    player.run(200)
    assert player.cells_in(RED) == {(24, 8)}
    player.send("press", "a")
    player.send("stick", 0, 100)
    player.run(2100)
    assert player.state == "own_levels"


def test_the_loop_runs_until_a_is_pressed(run):
    assert "state=running" in run("sim", "loop.py", "--headless", "--seconds", "0.2")
    Path("keys.txt").write_text("100 a")
    assert "state=ended" in run("sim", "loop.py", "--headless", "--script", "keys.txt")


def test_the_bot_runs_round_the_edge(run):
    (command,) = (command for command in COMMANDS if "--bot" in command)
    *rows, summary = run(*command, "--headless", "--seconds", "10").splitlines()
    assert "state=play" in summary
    assert "@" in rows[0]


@pytest.mark.slow
@pytest.mark.parametrize("command", [command for command in COMMANDS if command[0] == "arena"])
def test_the_arena_ranks_it_last(run, command):
    ranks = re.findall(r"(?m)^ *\d+ +(\S+)", run(*command))
    assert len(ranks) > 1
    assert ranks[-1] == "circle.py"


def test_the_generator_waits_for_a_and_then_moves_its_sprite(run):
    game = play_game(Path("quick.py").resolve())
    game.run(500)
    assert game.pixel(16, 8) != AMBER
    game.press("a")
    game.run(300)
    assert [game.pixel(x, 8) for x in range(32)].count(AMBER) == 1


def test_the_test_passes_on_the_dot_that_moves(run):
    write_dot(ADDITIONS[:1])
    runpy.run_path("test_dot.py")["test_it_moves"]()
