"""The examples of release 1.2.0 run on today's firmware."""

import shutil
from pathlib import Path

import pytest

from host_sim.cpython.runtime import Runtime, usual_config
from host_sim.programs.program import Program
from tools.formats.game_file import read_game

HERE = Path(__file__).parent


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
