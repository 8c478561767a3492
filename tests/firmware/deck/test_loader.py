"""The real main.py on real MicroPython, with a game's path in the RTC's memory."""

import json
import subprocess

import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.native import ROOT

# It prints how the run ended, as JSON on the last line.
POWER_ON = """
import json, sys
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime

board = Board()
load = NativeRuntime().boot(fake_modules(board, 1))
board.rtc_memory = load("deck.note").pack(chosen_game=sys.argv[1])

def finish(how):
    note = load("deck.note").take()
    quiet = not any(board.frame()) and not board.tone
    snake = "snake.app" in sys.modules
    print(json.dumps(dict(how=how, ms=board.clock.now, note=note, quiet=quiet, snake=snake)))

def play(_ms):
    now = board.clock.now
    a, down = eval(sys.argv[2], {"now": now})
    board.set_button("a", a)
    board.tilt(0, 100 * down)
    if now > 4000:
        raise KeyboardInterrupt

def hard_reset():
    finish("hard")
    raise KeyboardInterrupt

board.clock.on_sleep, board.on_reset = play, hard_reset
try:
    load("main")
except SystemExit:
    finish("soft")
except KeyboardInterrupt:
    if board.clock.now > 4000:
        finish("ctrl-c")
"""
NOISY = "def update(deck):\n    deck.canvas.fill(3)\n    deck.speaker.play((440, 9000))\n"
HUNG = "import time\n" + NOISY + "    deck.show()\n    while True:\n        time.sleep_ms(10)\n"
HOLD = "(now > 500, now > 500)"


@pytest.fixture
def start(micropython, tmp_path):
    def start(files, keys="(False, False)"):
        for name, source in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(source)
        path = tmp_path / next(iter(files)).partition("/")[0]
        environment = {"MICROPYPATH": f"{ROOT}:{ROOT / 'firmware'}"}
        command = [micropython, "-c", POWER_ON, path, keys]
        output = subprocess.check_output(command, env=environment, text=True, timeout=60)
        *printed, last = output.splitlines()
        return dict(json.loads(last), printed=printed)

    return start


@pytest.mark.parametrize(("source", "how", "ms"), [(NOISY, "soft", 2500), (HUNG, "hard", 2800)])
def test_a_and_down_leave_a_game_dark_and_silent(start, source, how, ms):
    end = start({"Dot.py": source}, HOLD)
    assert (end["how"], end["note"], end["quiet"]) == (how, ["", "dot", ""], True)
    assert end["ms"] == pytest.approx(ms, abs=10)
    assert not end["snake"]


@pytest.mark.parametrize(
    "keys", ["(now > 500, False)", "(False, now > 500)", "(now % 100 < 30 or now % 100 > 70, 1)"]
)
def test_less_than_holding_both_does_not(start, keys):
    end = start({"dot.py": NOISY}, keys)
    assert (end["how"], end["note"], end["quiet"]) == ("ctrl-c", ["", "", ""], True)


def test_a_folder_has_its_modules_and_data_even_under_our_names(start):
    main = (
        "import json, snake, sys\n"
        "def update(deck):\n"
        "    print(__name__, json.mine, snake.mine, open('data.txt').read(), deck.game_name)\n"
        "    sys.exit()\n"
    )
    files = {"Quiz/main.py": main, "Quiz/json.py": "mine = 1", "Quiz/snake.py": "mine = 2"}
    end = start({**files, "Quiz/data.txt": "three"})
    assert (end["printed"], end["note"]) == (["__main__ 1 2 three quiz"], ["", "quiz", ""])


@pytest.mark.parametrize(
    ("helper", "fault"),
    [
        ("def go():\n    1 / 0\n", "helper.py line 2: ZeroDivisionError"),
        ("\n\ndef go(:\n", "helper.py line 3: SyntaxError"),
        ("import sys\ndef go(): sys.exit('bye')\n", "helper.py line 2: SystemExit: bye"),
    ],
)
def test_a_fault_is_left_for_the_list_with_its_file_and_line(start, helper, fault):
    main = "import helper\ndef update(deck): helper.go()\n"
    end = start({"racer/main.py": main, "racer/helper.py": helper})
    assert end["note"][1] == "racer"
    assert end["note"][2].startswith(fault)


def test_a_program_with_its_own_loop_gets_the_open_deck(start):
    program = (
        "from deck import Deck\n"
        "deck = Deck()\n"
        "while not deck.a.down:\n"
        "    deck.poll(5)\n"
        "    deck.message('Press A')\n"
        "    deck.show()\n"
        "    deck.rest(5)\n"
    )
    end = start({"loop.py": program}, "(now > 500, False)")
    assert (end["how"], end["note"], end["quiet"]) == ("soft", ["", "loop", ""], True)


def open_deck(board):
    runtime = Runtime()
    load = runtime.boot(fake_modules(board, 0, runtime.files))
    return load("deck").Deck(), load("deck.note")


def test_a_note_is_used_once():
    board = Board()
    board.rtc_memory = open_deck(Board())[1].pack(chosen_game="/games/a.py")
    assert open_deck(board)[0].chosen_game == "/games/a.py"
    board.reset_chip()
    assert open_deck(board)[0].chosen_game == ""


@pytest.mark.parametrize("memory", [b"\0", bytes(4), bytes(2048), b"\xff" * 40, b"abcd/a.py\n\n"])
def test_what_another_program_left_in_the_rtc_is_ignored_and_kept(memory):
    board = Board()
    board.rtc_memory = memory
    deck, _ = open_deck(board)
    assert (deck.chosen_game, deck.ended_game, board.rtc_memory) == ("", "", memory)
