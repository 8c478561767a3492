import ast
import json
import subprocess
import sys

import pytest

from host_sim.cpython.runtime import Runtime, usual_config
from host_sim.portable.formats.script import parse_script
from host_sim.portable.frames import AMBER, GREEN, RED, WIDTH
from host_sim.programs.program import Program
from tests.support.native import ROOT
from tools import cli
from tools.formats.game_file import read_game


@pytest.fixture
def start(tmp_path):
    def start(name, script=""):
        program = Program(read_game(ROOT / "examples" / name), Runtime(tmp_path), 1, usual_config())
        program.schedule(parse_script(script, "script"))
        return program

    return start


def test_hello_leaves_its_words_on_the_panel(start, expect_screen):
    program = start("hello.py")
    program.run(100)
    expect_screen("example-hello", program.board.frame())


def test_paint_leaves_a_trail_in_the_chosen_colours(start):
    program = start("paint.py", "100 right\n300 a\n500 right")
    program.run(700)
    assert list(program.board.frame()[8 * WIDTH + 15 :][:5]) == [0, RED, GREEN, GREEN, 0]


def test_rain_falls_a_row_at_a_time(start):
    program = start("rain.py")
    program.run(1230)
    before = program.board.frame()
    program.run(62)
    assert any(before[-WIDTH:])
    assert program.board.frame()[WIDTH:] == before[:-WIDTH]


def test_flap_scores_for_a_careful_player_and_ends_for_an_idle_one(start, expect_screen):
    program = start("flap.py", "100 a")
    program.run(200)
    while program.board.tone != 1319:
        assert program.now < 4000
        low = program.board.frame().index(AMBER) // WIDTH >= 8
        program.send("press" if low else "release", "a")
        program.run(10)
    program.send("release", "a")
    program.run(2500)
    expect_screen("example-flap", program.board.frame())


def cells(program, color):
    frame = program.board.frame()
    return [(at % WIDTH, at // WIDTH) for at in range(len(frame)) if frame[at] == color]


def test_snake_eats_turns_and_ends_at_the_edge(start, expect_screen):
    program = start("snake.py", "100 a\n400 left\n1900 down")  # it cannot reverse
    program.run(2450)
    (head,) = cells(program, AMBER)
    assert head[1] > 8
    assert [x for x, _ in cells(program, GREEN)] == [head[0]] * 3
    program.run(1000)
    expect_screen("example-snake", program.board.frame())


def test_snake_dies_of_its_own_tail(tmp_path):
    source = (ROOT / "examples/snake.py").read_text().replace("(6, 8)]", "(6, 8), (5, 8)]")
    (tmp_path / "long.py").write_text(source)
    program = Program(read_game(tmp_path / "long.py"), Runtime(tmp_path), 1, usual_config())
    program.schedule(parse_script("100 a\n400 down\n525 left\n650 up", "script"))
    program.run(800)
    assert program.board.tone == 330


def test_pong_rewards_a_player_who_follows_the_ball_and_keeps_the_best(start, tmp_path):
    program = start("pong.py", "100 a")
    program.run(200)
    while program.board.tone != 660:  # the machine's return of ours
        assert program.now < 6000
        ((_, ball),), (_, paddle) = cells(program, AMBER), cells(program, GREEN)[2]
        program.send("stick", 0, 100 * ((ball > paddle) - (ball < paddle - 1)))
        program.run(20)
    program.send("stick", 0, -100)
    program.run(2500)
    assert json.loads((tmp_path / "saves/pong.json").read_text()) == {"best": 1}


def test_pong_shows_the_best_score_before_a_game_and_after_three_misses(start, tmp_path):
    (tmp_path / "saves").mkdir()
    (tmp_path / "saves/pong.json").write_text('{"best": 42}')
    program = start("pong.py")
    program.run(50)
    best = cells(program, GREEN)
    for balls_left in (2, 1, 0):
        program.send("press", "a")
        program.run(100)
        program.send("release", "a")
        while program.board.tone != 330:
            assert program.now < 10_000
            ((_, ball),) = cells(program, AMBER)
            program.send("stick", 0, 100 if ball < 8 else -100)  # out of its way
            program.run(20)
        program.run(500)
        assert len(cells(program, RED)) == 16 * balls_left  # a heart has 16 pixels
    assert cells(program, GREEN) == best
    assert json.loads((tmp_path / "saves/pong.json").read_text()) == {"best": 42}


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.py")), ids=lambda path: path.name)
def test_an_example_compiles_for_a_board_and_stands_alone(path, tmp_path):
    subprocess.run([sys.executable, "-m", "mpy_cross", "-o", tmp_path / "a.mpy", path], check=True)
    nodes = ast.walk(ast.parse(path.read_text()))
    imports = {ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)}
    assert imports <= {"import math", "import random"}


def test_check_passes_every_example(capsys):
    examples = ROOT / "examples"
    games = [*examples.glob("*.py"), *(main.parent for main in examples.glob("*/main.py"))]
    assert cli.main(["check", *map(str, games)]) == 0
    assert " ".join(capsys.readouterr().out.split()).count("a good game") == len(games)
