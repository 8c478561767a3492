import pytest

from host_sim.cpython.runtime import usual_config
from host_sim.portable.formats.script import parse_script
from host_sim.portable.frames import AMBER, GREEN, RED, WIDTH
from host_sim.programs.program import Program
from tests.support.native import ROOT


@pytest.fixture
def start(tmp_path):
    def start(name, script=""):
        program = Program(ROOT / "examples" / name, tmp_path, 1, usual_config())
        program.schedule(parse_script(script, "script"))
        return program

    return start


def test_hello_leaves_its_words_on_the_panel(start, expect_screen):
    program = start("hello.py")
    program.run(1100)
    assert program.state == "ended"
    expect_screen("example-hello", program.board.frame())


def test_paint_leaves_a_trail_in_the_chosen_colours(start):
    program = start("paint.py", "100 right\n300 a\n500 right")
    program.run(700)
    assert list(program.board.frame()[8 * WIDTH + 15 :][:5]) == [0, RED, GREEN, GREEN, 0]


def test_rain_falls_a_row_at_a_time(start):
    program = start("rain.py")
    program.run(1230)
    before = program.board.frame()
    program.run(60)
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
