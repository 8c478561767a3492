"""A game's trial on real MicroPython, as `check`, `sim` and `flash --add` show it."""

import shlex
import threading
from pathlib import Path

import pytest

from tools import cli, toolchain, trial
from tools.board.install.addons import check_and_gather
from tools.common.errors import UserError
from tools.formats.game_file import is_game_folder, read_game
from tools.sim.background_trial import BackgroundTrial

pytestmark = pytest.mark.usefixtures("micropython", "real_trial", "run")

EXAMPLES = Path(__file__).parents[2] / "examples"
EMPTY = "def update(deck):\n    pass\n"
BACKWARDS = 'def update(deck):\n    "##.."[::-1]\n'
LATE = 'def update(deck):\n    if deck.a.pressed and deck.stick.held_x:\n        "a".title()\n'
FLOOD = """
def fill(x):
    if x: fill(x - 1)
def update(deck):
    fill({})
"""


def write(source, name="game.py"):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(source)
    return Path(name)


def tried(source):
    return trial.try_game(read_game(write(source)))


@pytest.mark.parametrize(
    "example",
    [path for path in sorted(EXAMPLES.iterdir()) if path.suffix == ".py" or is_game_folder(path)],
    ids=lambda path: path.name,
)
def test_every_example_is_a_good_game(run, example):
    code, said = run("check", None, example)
    assert (code, "played for 20 s" in said, "not checked" in said) == (0, True, False), said


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (BACKWARDS, "line 2: NotImplementedError"),
        ("import math\nmath.hypot(3, 4)\n" + EMPTY, "line 2: AttributeError"),
        ("\nfrom collections import defaultdict\n" + EMPTY, "line 2: ImportError"),
        (LATE, "line 3: AttributeError"),
        (FLOOD.format(46), "line 3: RuntimeError: maximum recursion"),
        ("\nbig = bytearray(1 << 20)\n" + EMPTY, "line 2: MemoryError"),
        ("kept = None\nwhile True: kept = [kept]\n" + EMPTY, "line 2: MemoryError"),
        ("import string\n" + EMPTY, "line 1: ImportError"),
        ("FPS = 1000\n" + EMPTY, "ValueError: FPS must be"),
        ("\ndef update():\n    pass\n", "line 2: update() is given the deck"),
    ],
)
def test_what_would_fail_on_a_deck_is_named(run, source, found):
    code, said = run("check", None, write(source))
    assert (code, f"game.py: {found}" in said) == (1, True), said


def test_a_slice_with_a_step_is_given_a_replacement(run):
    assert "Use reversed()" in run("check", None, write(BACKWARDS))[1]


def test_the_command_that_is_given_shows_it_again(run):
    write("from car import update", "Kim's gäme/main.py")
    write(LATE, "Kim's gäme/car.py")
    code, said = run("check", None, "Kim's gäme")
    assert (code, "Kim's gäme/car.py: line 3" in said) == (1, True), said
    _, name, *arguments = shlex.split(said.partition("To see it again: ")[2])
    assert run(name, None, *arguments) == (code, said)


def test_what_a_board_can_do_raises_no_alarm():
    write("from . import wheel", "parts/__init__.py")
    write("", "parts/wheel.py")
    source = """
import machine, neopixel, utime, parts
from random import *
strip = neopixel.NeoPixel(machine.Pin(4), 8)
strip.fill((randint(1, 2), 2, 3))
strip.write()
began = utime.ticks_ms()
while utime.ticks_diff(utime.ticks_ms(), began) < 100: pass
"""
    write(source + FLOOD.format(45) + "    if deck.a.pressed: deck.save({'best': 1})", "main.py")
    verdict = trial.try_game(read_game(Path()))
    assert (verdict.fault, verdict.unchecked) == ("", "")


@pytest.mark.parametrize(
    "line", ["import network", "from machine import UART", "import machine; machine.Timer(0)"]
)
def test_what_only_a_board_has_is_not_checked(line):
    verdict = tried(f"{line}\n{EMPTY}")
    assert (verdict.fault, "line 1: the game is not checked" in verdict.unchecked) == ("", True)


def test_the_heap_that_a_game_takes_is_given():
    figures = tried("kept = bytearray(60 * 1024)\n" + EMPTY).figures
    assert 40 <= int(figures.partition("about ")[2].split()[0]) <= 62
    assert "125 KB" in figures
    assert "estimate" in figures


def test_the_game_cannot_reach_the_pc(tmp_path):
    own = write("mine", "own.txt").resolve()
    source = f"""
import os, uos, sys
for module in os, uos:
    for name in "system", "VfsPosix", "getenv", "mount":
        assert not hasattr(module, name), name
for name in "ffi", "socket", "usocket", "termios", "vfs", "uctypes", "_thread":
    try:
        __import__(name)
    except ImportError:
        continue
    raise ValueError(name)
assert "tmp" not in os.listdir("/") and sys.platform == "esp32"
open("own.txt", "w").write("lost")
def update(deck):
    deck.save({{"best": 1}})
    open({str(own)!r}, "w")
"""
    assert "line 16: OSError" in tried(source).fault
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.py", "own.txt"]
    assert own.read_text() == "mine"


@pytest.mark.slow
def test_a_hang_is_named():
    assert "line 2: this never ends" in tried("def update(deck):\n  while True: pass").fault


@pytest.mark.slow
def test_a_game_that_cannot_be_interrupted_is_ended():
    source = "def update(deck):\n while 1:\n  try:\n   while 1: print(1)\n  except: pass"
    assert "not checked" in tried(source).unchecked


def test_heavy_frames_are_remarked_on(monkeypatch):
    monkeypatch.setattr(trial, "PLAY_MS", 500)
    assert "too slow" in tried("def update(deck):\n    for x in range(200_000): pass").too_slow
    assert not tried(EMPTY).too_slow


def test_a_program_with_its_own_loop_is_played():
    source = "from deck import Deck\nimport time\ndeck = Deck()\nwhile True:\n"
    assert "played for 20 s" in tried(source + " deck.poll(9); time.sleep_ms(9)").figures


def test_without_micropython_it_says_what_is_not_checked(run, monkeypatch):
    def offline():
        raise UserError("No network.")

    monkeypatch.setattr(toolchain, "obtain_micropython", offline)
    monkeypatch.setattr(trial, "_micropython", trial._micropython.__wrapped__)
    code, said = run("check", None, write(BACKWARDS))
    assert (code, "are not checked. No network." in said) == (0, True), said


@pytest.mark.parametrize(
    ("source", "code", "found"),
    [
        ("def move(state): pass", 0, "a good bot"),
        ("def move(): pass", 1, "must take one argument"),
        ("def move(state)", 1, "line 2: SyntaxError"),
    ],
)
def test_a_bot_is_checked_as_one_and_never_run(run, monkeypatch, source, code, found):
    monkeypatch.delattr(trial, "try_game")
    result, said = run("check", None, write(f"open('ran', 'w')\n{source}"))
    assert (result, found in said, Path("ran").exists()) == (code, True, False), said


def test_a_game_may_have_a_move_of_its_own(run):
    assert "a good game" in run("check", None, write("def move(x): pass\ndef update(d): pass"))[1]


def test_flash_refuses_a_game_that_cannot_start(run):
    code, said = run("flash", None, "--add", write(BACKWARDS))
    assert (code, "Nothing was copied" in said, "game.py: line 2" in said) == (1, True, True)


@pytest.mark.parametrize("source", [LATE, "import my_library\n" + EMPTY])
def test_flash_warns_of_what_may_not_happen(source, capsys):
    assert len(check_and_gather([write(source)])) == 1
    assert "warning: game.py: line" in capsys.readouterr().err


def test_a_headless_sim_warns_and_repeats_itself(run):
    arguments = write(BACKWARDS), "--headless", "--seconds", "0.1"
    code, said = run("sim", None, *arguments)
    assert (code, "warning: game.py: line 2" in said) == (0, True), said
    assert run("sim", None, *arguments) == (code, said)


def test_a_live_sim_warns_after_a_save(monkeypatch):
    notices, warned = [], threading.Event()

    def save_and_wait(run, *_):
        warn = run._warn_of
        run._warn_of = lambda verdict: (warn(verdict), verdict.fault and warned.set())
        run.live = True
        with run.playing():
            write(BACKWARDS)
            run.restart()
            assert warned.wait(30)
            notices.append(run.sim.notice)
        return True

    monkeypatch.setattr("tools.sim.show.show", save_and_wait)
    assert cli.main(["sim", str(write(EMPTY)), "--terminal"]) == 0
    assert notices[0].startswith("On a deck: game.py: line 2")


def test_a_trial_holds_nothing_up_and_only_the_latest_counts(monkeypatch):
    may_end, told = threading.Event(), []
    monkeypatch.setattr(trial, "try_game", lambda game: may_end.wait(30) and game)
    background = BackgroundTrial()
    background.start("old")
    background.when_done(told.append)
    background.start("new")
    may_end.set()
    assert (background.wait(), told) == ("new", [])


COMMANDS = [("check",), ("sim", "--headless"), ("dev",), ("flash", "--add")]


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize(
    ("name", "encoding", "advice"),
    [("game.py.txt", "utf-8", "Rename it to game.py."), ("game.py", "utf-16", "saved as UTF-8")],
)
def test_a_file_that_is_saved_wrongly_gets_one_advice(run, command, name, encoding, advice):
    Path(name).write_text(EMPTY, encoding)
    code, said = run(command[0], None, *command[1:], name)
    assert (code, advice in said) == (1, True), said


def test_a_file_as_editors_save_it_keeps_its_lines(run):
    name = "My Game.PY"
    Path(name).write_text(BACKWARDS.replace("    ", "\t"), "utf-8-sig", newline="\r\n")
    for command in ("check",), ("sim", "--headless", "--seconds", "0.1"), ("flash", "--add"):
        assert f"{name}: line 2: NotImplemented" in run(command[0], None, *command[1:], name)[1]
