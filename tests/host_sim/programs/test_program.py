import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime, load_firmware, usual_config
from host_sim.portable.controls import Controls
from host_sim.portable.formats.script import parse_script
from host_sim.portable.hardware.board import Board
from host_sim.portable.simulator import Simulator
from host_sim.programs.program import Program
from tools.formats.game_file import read_game

START = "from deck import Deck\nimport time\ndeck = Deck()\n"


@pytest.fixture
def start(tmp_path):
    (tmp_path / "flash").mkdir()

    def start(source, name="mine.py"):
        (tmp_path / name).write_text(source)
        return Program(read_game(tmp_path / name), Runtime(tmp_path / "flash"), 1, usual_config())

    return start


@pytest.mark.parametrize("panel", ["serial", "scanned", "ws2812", "max7219", "ssd1306"])
def test_main_py_as_a_program_gives_the_games_own_frames(panel, tmp_path):
    config = load_firmware("deck.config").resolve({"panel": {"type": panel}}, "ESP32")
    script = "100 right\n300 a\n700 up\n1100 left\n1300 a\n1500 reset\n1700 a\n"
    game = Simulator(Runtime(), 7, Board(config), config)
    (tmp_path / "snake_alone.py").write_bytes((FIRMWARE / "main.py").read_bytes())
    program = Program(read_game(tmp_path / "snake_alone.py"), Runtime(tmp_path), 7, config)
    films = []
    for sim in (game, program):
        sim.schedule(parse_script(script, "script"))
        films.append([(sim.run(ms - sim.now), sim.board.frame()) for ms in range(50, 2000, 10)])
    assert films[0] == films[1]
    assert len({frame for _, frame in films[0]}) > 8


@pytest.mark.parametrize(
    "endless",
    [
        "while True: pass",
        "while True:\n  try:\n    while True: deck.show()\n  except BaseException: pass",
        "def ones():\n  while True: yield 1\nsum(ones())",
        "[x for x in range(10**15) if not x]",
        "def f(n): return n and f(n - 1) + f(n - 1)\nf(40)",
        "while True: time.sleep_ms(0)",
    ],
)
def test_a_program_that_never_sleeps_hands_control_back(start, endless):
    program = start(START + endless)
    program.run(100)
    assert (program.now, program.state) == (100, "running")
    program.interrupt()
    assert program.error is None


PADDLE = """
seen = []
def update(deck):
    seen.append((deck.stick.held_x, deck.a.pressed))
    print(sum(x for x, _ in seen), sum(a for _, a in seen), deck.game_name)
"""


@pytest.mark.parametrize(
    ("source", "state"),
    [
        (PADDLE, "running"),
        (START + PADDLE, "ended"),
        (PADDLE + "raise SystemExit", "ended"),
        ("x = 1", "ended"),
    ],
)
def test_a_file_that_returns_with_update_and_no_deck_is_a_game(start, source, state):
    program = start(source)
    program.run(100)
    assert (program.state, "mine" in program._printed) == (state, state == "running")


def test_a_key_that_repeats_in_a_terminal_stays_held_in_a_game(start):
    program = start(PADDLE, "Pong.py")
    controls = Controls(program)
    controls.tap("space")
    for _ in range(12):
        controls.tap("right")
        controls.run(80)
    controls.run(1000)
    assert program.hint() in ("29 1 pong", "30 1 pong")


def test_a_mistake_in_update_has_its_line(start):
    program = start("def update(deck):\n    deck.stick.x_held")
    program.run(100)
    assert program.hint().startswith("mine.py, line 2: AttributeError")


def test_a_busy_wait_ends_and_sees_a_press(start):
    program = start(START + "while not deck.a.pressed: deck.poll(1)\nprint(time.ticks_ms())")
    program.schedule(parse_script("50 a", "script"))
    program.run(100)
    assert program.state == "ended"
    assert 50 <= int(program._printed) <= 55


def test_a_mistake_shows_the_users_lines_alone(start, tmp_path, capsys):
    (tmp_path / "helper.py").write_text("def draw(deck):\n    deck.speaker.play(5)\n")
    program = start(START + "from helper import draw\ndraw(deck)\n")
    program.run(1)
    frames = [line for line in capsys.readouterr().err.splitlines() if "File" in line]
    assert frames == [
        f'  File "{tmp_path / "mine.py"}", line 5, in <module>',
        f'  File "{tmp_path / "helper.py"}", line 2, in draw',
    ]
    assert program.hint().startswith("helper.py, line 2: ValueError")
    assert program.files >= {tmp_path / "mine.py", tmp_path / "helper.py"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("if True print(1)", "SyntaxError"),
        ("import network", "leaves out the module 'network'"),
        ("import numpy", "no module named 'numpy'"),
        ("import dataclasses", "'dataclasses': the PC has it, but a deck does not"),
        ("from deck import Dek", "'Dek'"),
        ("from micropython import viper", "leaves out micropython.viper"),
        ("from random import shuffle", "shuffle"),
        ("deck.canvas.text('A', 0, 0)", "deck.text("),
        ("input()", "leaves out input()"),
    ],
)
def test_what_is_wrong_or_left_out_is_named(start, line, said, capsys):
    program = start(START + line)
    program.run(1)
    assert program.hint().startswith("mine.py, line 4: ")
    assert said in program.hint()
    assert "host_sim" not in capsys.readouterr().err


def test_usual_imports_work_even_in_a_file_called_snake(start):
    source = "import math, utime\nfrom time import *\nfrom snake import VERSION\n"
    program = start(
        source + "sleep_ms(const(3))\nprint(math.floor(2.5), utime.ticks_ms())", "snake.py"
    )
    program.run(10)
    assert (program.state, program._printed) == ("ended", "2 3")


def test_files_outlive_a_reset_which_cleans_nothing_up(start, tmp_path):
    program = start(
        "import machine, os\ntry:\n"
        "  with open('boots', 'a') as file: file.write('x')\n"
        "  if os.stat('boots')[6] < 3: machine.reset()\n"
        "finally:\n  with open('boots', 'a') as file: file.write('.')\n"
    )
    program.run(10)
    assert (tmp_path / "flash/boots").read_text() == "xxx."


def test_leaving_runs_the_finally_block(start):
    program = start(START + "try:\n  time.sleep(99)\nfinally:\n  print('tidy')")
    program.run(10)
    program.interrupt()
    assert (program.state, program._printed) == ("ended", "tidy")


def polling_every(ms):
    return START + (
        f"while True:\n  deck.poll({ms})\n  time.sleep_ms({ms})\n"
        "  if deck.a.pressed: print('a')\n  if deck.stick.dx: print('right')\n"
    )


@pytest.mark.parametrize("ms", [5, 16, 50, 200])
def test_a_slow_loop_sees_each_tap_and_is_told_if_a_board_would_not(start, capsys, ms):
    program = start(polling_every(ms))
    controls = Controls(program)
    for control in ("a", "right") * 3:
        controls.run(1301)
        controls.tap(control)
    controls.run(1301)
    assert capsys.readouterr().out.split() == ["a", "right"] * 3
    assert ("miss short presses" in program.hint()) == (ms == 200)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("deck.canvas.fill(1)", "deck.show()"),
        ("deck.canvas.fill(1)\nwhile True: deck.poll(5)", "deck.show()"),
        ("while True: time.sleep(1)", "deck.poll(5)"),
        ("deck.canvas.fill(1)\ndeck.show()", ""),
    ],
)
def test_a_forgotten_call_is_named(start, source, advice):
    program = start(START + source)
    program.schedule(parse_script("500 a", "script"))
    program.run(1100)
    assert advice in program.hint() if advice else not program.advice()


@pytest.mark.parametrize(
    "source",
    [
        "import machine\nmachine.Timer(0).init(freq=100, callback=lambda _: 1 / 0)\ntime.sleep(1)",
        "from machine import Timer",
        "import umachine\numachine.lightsleep(100)",
    ],
)
def test_what_serves_only_the_firmware_is_said_to_be_left_out(start, source):
    program = start(START + source)
    program.run(100)
    assert "the simulator leaves out machine." in program.hint()


def test_open_takes_what_micropythons_takes(start, capsys):
    source = "import json\nprint(json.load(open('deck.json', encoding='utf-8'))['stick2']['x'])"
    start(source)
    assert capsys.readouterr().out == "34\n"
