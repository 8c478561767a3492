"""A user's game meets a board's limits in the simulator, and has its sticks and sprites."""

import pytest

from host_sim.cpython.runtime import Runtime, load_firmware, usual_config
from host_sim.portable.controls import Controls
from host_sim.portable.frames import as_text
from host_sim.programs.program import Program
from tools.formats.game_file import read_game


@pytest.fixture
def start(tmp_path):
    def start(source, config=None):
        (tmp_path / "mine.py").write_text(source)
        program = Program(read_game(tmp_path / "mine.py"), Runtime(), 1, config or usual_config())
        program.run(100)
        return program

    return start


@pytest.mark.parametrize(
    "dive",
    [
        "def dive(n): return n > 1 and dive(n - 1)",
        "def dive(n): return [dive(n - 1) for _ in range(n > 1)]",
        "dive = lambda n: n > 1 and dive(n - 1)",
    ],
)
def test_calls_nest_47_deep_counting_update(start, dive):
    game = f"FPS = 30\n{dive}\ndef update(deck):\n    dive(%d)"
    assert start(game % 46).state == "running"
    hint = start(game % 47).hint()
    assert hint.startswith("mine.py, line 2: RuntimeError: maximum recursion depth exceeded")
    assert "47 deep" in hint


def test_the_heap_is_a_decks(start):
    assert start("import gc\nprint(gc.mem_free(), gc.mem_alloc())")._printed == "128000 40960"


STICKS = """
def update(deck):
    print(deck.stick2.held_x, deck.stick2.held_y, deck.a.down)
"""


@pytest.mark.parametrize(
    ("key", "seen"), [("w", "0 -1"), ("a", "-1 0"), ("s", "0 1"), ("d", "1 0")]
)
def test_wasd_work_the_second_stick(start, key, seen):
    program = start(STICKS)
    controls = Controls(program)
    controls.press_letter("key", key, key)
    controls.run(100)
    assert program.hint() == f"{seen} False"


def test_with_one_stick_the_a_key_is_button_a(start):
    program = start(STICKS, load_firmware("deck.config").resolve({}, "ESP32"))
    controls = Controls(program)
    controls.press_letter("key", "a", "a")
    controls.run(100)
    assert program.hint() == "0 0 True"


def test_a_generator_waits_for_a_without_advice_and_draws_sprites(start):
    program = start("""
def update(deck):
    while not deck.a.pressed:
        yield
    deck.sprite(["ar.ga"], -1, 0)
""")
    controls = Controls(program)
    controls.run(1500)
    assert (program.advice(), any(program.board.frame())) == ("", False)
    controls.tap("space")
    controls.run(200)
    assert as_text(program.board.frame()).startswith("#.*@.")


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("deck.speaker.play((440, 50, 880))", "ValueError"),
        ("deck.speaker.play(('A', 50))", "Error"),
        ("deck.sprite(['rxg'], 0, 0)", "not 'rxg'"),
        ("deck.sprite('rg', 0, 0)", "a list of rows"),
        ("deck.canvas.text('HI', 0, 0)", "deck.text("),
    ],
)
def test_a_bad_call_is_reported_on_the_users_line(start, call, said):
    hint = start(f"def update(deck):\n    yield\n    {call}").hint()
    assert hint.startswith("mine.py, line 3: ")
    assert said in hint
