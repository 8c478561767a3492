"""The examples of release 1.2.0, and the programs in its manual, run on today's firmware."""

import re
import shutil
from pathlib import Path

import pytest

from host_sim.cpython.runtime import Runtime, usual_config
from host_sim.programs.program import Program
from tools.formats.game_file import read_game

HERE = Path(__file__).parent
MANUAL = (HERE / "1.2.0/programs-and-bots.md.txt").read_text()
SAVED = dict(re.findall(r"(?s)Save this as `(\S+)`:\n\n```python\n(.*?)```", MANUAL))


@pytest.fixture
def examples(tmp_path):
    shutil.unpack_archive(HERE / "1.2.0/examples.zip", tmp_path)
    return tmp_path / "examples"


def frames_of(path, root):
    """Of two seconds in which A is pressed and the stick is pushed."""
    program = Program(read_game(path), Runtime(root), 1, usual_config())
    program.schedule([(500, "press", ("a",)), (600, "release", ("a",)), (900, "stick", (0, -100))])
    frames = set()
    for _ in range(20):
        program.run(100)
        frames.add(program.board.frame())
    program.interrupt()
    assert program.error is None
    return frames


@pytest.mark.parametrize(
    "name", ["flap.py", "hello.py", "paint.py", "pong.py", "rain.py", "snake.py"]
)
def test_an_example_draws(examples, name):
    assert any(map(any, frames_of(examples / name, examples)))


@pytest.mark.parametrize("name", ["careful.py", "champion.py", "greedy.py"])
def test_an_example_bot_scores(examples, run, name):
    bot = examples / "bots" / name
    code, said = run("sim", None, "--headless", "--bot", bot, "--seconds", 8)
    assert (code, "state=play" in said, "score=0 " in said) == (0, True, False), said


def shown(run, *arguments, inputs, seconds):
    Path("keys.txt").write_text(inputs)
    code, said = run(
        "sim", None, *arguments, "--headless", "--script", "keys.txt", "--seconds", seconds
    )
    assert code == 0, said
    return said


@pytest.mark.parametrize("listed", [False, True])
def test_the_manuals_game_eats_and_keeps_its_best(run, tmp_path, listed):
    source = SAVED["dot.py"]
    for where, lines in re.findall(r"(?s)Add at the (top|end):\n\n```python\n(.*?)```", MANUAL):
        source = lines + source if where == "top" else source + lines
    game = tmp_path / "data/games/dot.py"
    game.parent.mkdir(parents=True)
    game.write_text(source)
    arguments = ("--data", tmp_path / "data") if listed else (game, "--data", tmp_path / "data")
    choose = "100 up\n600 a\n" if listed else ""
    shown(run, *arguments, inputs=choose + "900 stick 100 0", seconds=2.3)
    assert (tmp_path / "data/saves/dot.json").read_text() == '{"best": 1}'


def test_the_manuals_loop_runs_until_a_is_pressed(run):
    Path("loop.py").write_text(SAVED["loop.py"])
    waiting = shown(run, "loop.py", inputs="300 a", seconds=0.2)
    assert ("*" in waiting, "state=running" in waiting) == (True, True)
    assert "state=ended" in shown(run, "loop.py", inputs="300 a", seconds=0.5)


def test_the_manuals_bot_runs_round_the_edge(run):
    Path("circle.py").write_text(SAVED["circle.py"])
    code, said = run("sim", None, "--headless", "--bot", "circle.py", "--seconds", 10)
    assert (code, "state=play" in said, "@" in said.splitlines()[0]) == (0, True, True), said
