from contextlib import nullcontext
from itertools import count

import pytest
from PIL import Image

from host_sim.frontends import live
from tests.support.native import ROOT
from tools import cli

DOT = "from deck import Deck\ndeck = Deck()\ndeck.canvas.pixel({}, 0, 1)\ndeck.show()\n"


@pytest.fixture
def sim(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *options: (cli.main(["sim", *options]), *capsys.readouterr())


class Author:
    """A front end whose user saves each text in turn, and notes what is shown a second later."""

    def __init__(self, path, *texts):
        self._path, self._texts, self._frames = path, list(texts), count(1)
        self.seen = []

    def open(self, sim):
        self.attach(sim)
        return nullcontext(self)

    def attach(self, sim):
        self._sim = sim

    def read_input(self, _controls):
        if next(self._frames) % 40 == 0:
            self.seen.append((self._sim.board.frame(), self._hint))
            if not self._texts:
                return ["quit"]
            self._path.write_text(self._texts.pop(0))
        return []

    def show(self, hint, _helping):
        self._hint = hint


@pytest.fixture
def edit(sim, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(live.time, "sleep", lambda _: None)
    monkeypatch.setattr(live, "_now_ms", count(0, 12).__next__)

    def edit(options, name, first, *later):
        (tmp_path / name).write_text(first)
        author = Author(tmp_path / name, *later)
        monkeypatch.setattr("tools.sim.show._window", author.open)
        return *sim(*options, name), author.seen

    return edit


def test_a_save_starts_the_program_again_even_after_a_mistake(edit):
    texts = (DOT.format(5) + "while True: pass", DOT.format(1), DOT.format("two"), DOT.format(10))
    code, _, err, seen = edit((), "dot.py", *texts)
    assert [frame.find(1) for frame, _ in seen] == [5, 1, -1, 10]
    assert seen[2][1].startswith("dot.py, line 3: NameError")
    assert (code, err.count("File ")) == (0, 1)


def test_a_save_tries_the_skin_again_and_a_bad_one_is_named(edit):
    skins = "body: R", "body: QQ", "body: G\nhead: G\nfood: G"
    code, _, _, seen = edit(["--seed", "1", "--skin"], "s.txt", *skins)
    assert code == 0
    assert 1 in seen[0][0]
    assert seen[1][1].startswith("s.txt: line 1")
    assert set(seen[2][0]) == {0, 2}


def test_a_save_starts_the_bot_again_and_one_that_does_not_load_is_named(edit, tmp_path):
    bot = "def move(state):\n    open({!r}, 'w').close()\n    return state.heading"
    code, _, _, seen = edit(["--bot"], "b.py", bot.format("old"), "def move(", bot.format("new"))
    assert code == 0
    assert seen[1][1].startswith("b.py, line 1: SyntaxError")
    assert "SyntaxError" not in seen[2][1]
    assert (tmp_path / "new").exists()


def test_a_mistake_in_move_waits_for_the_next_save(edit):
    bot = "def move(state):\n    return {}"
    code, _, err, seen = edit(["--bot"], "b.py", bot.format("1 / 0"), bot.format("'up'"))
    assert (code, err.count("File ")) == (0, 1)
    assert seen[0][1].startswith("b.py, line 2: ZeroDivisionError")
    assert "Error" not in seen[1][1]


def test_a_mistake_in_a_headless_run_is_an_error(sim, tmp_path):
    (tmp_path / "dot.py").write_text(DOT.format("1 / 0"))
    code, out, err = sim("dot.py", "--headless")
    assert (code, out.splitlines()[-1]) == (1, "state=stopped")
    assert 'File "dot.py", line 3' in err


def test_the_seed_fixes_a_programs_random_numbers(sim):
    rain = str(ROOT / "examples/rain.py")
    first, again, other = (sim(rain, "--headless", "--seed", seed) for seed in "556")
    assert first == again != other


def test_a_program_gets_the_board_that_was_asked_for_and_its_pictures(sim, tmp_path):
    (tmp_path / "deck.json").write_text('{"panel": {"type": "ws2812"}}')
    (tmp_path / "dot.py").write_text(DOT.format(3) + "print(type(deck.panel).__name__)")
    code, out, _ = sim("dot.py", "--config", "deck.json", "--png", "a.png", "--gif", "a.gif")
    assert (code, out.splitlines()[:2]) == (0, ["Ws2812Panel", "...#" + "." * 28])
    assert Image.open("a.png").size == Image.open("a.gif").size


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("absent.py", "Cannot read absent.py"),
        ("s.txt", "write --skin s.txt"),
        ("dot.py --mode wrap", "--mode is for the game"),
    ],
)
def test_a_wrong_call_gives_the_cure(sim, tmp_path, options, said):
    (tmp_path / "s.txt").write_text("body: R")
    (tmp_path / "dot.py").write_text("")
    code, _, err = sim(*options.split(), "--headless")
    assert code == 1
    assert said in err


COUNTER = """
import math, urandom
runs = None
def update(deck):
    global runs
    if runs is None:
        runs = deck.load().get("runs", 0) + 1
        deck.save({"runs": runs})
        open("own.txt", "a").write("x")
        print("run", runs, math.floor(2.5), urandom.getrandbits(20))
    if deck.a.pressed:
        print("pressed")
"""
START_THE_FIRST = "100 up\n400 a\n"


@pytest.fixture
def listed(sim, tmp_path):
    def listed(source, *options, script=START_THE_FIRST):
        (tmp_path / "data/games").mkdir(parents=True, exist_ok=True)
        (tmp_path / "data/games/Mine.py").write_text(source)
        (tmp_path / "s.txt").write_text(script)
        return sim("--data", "data", "--script", "s.txt", "--headless", *options)

    return listed


def test_a_live_run_keeps_the_save_alone_and_others_nothing(edit, sim, tmp_path, monkeypatch):
    monkeypatch.setattr("tools.sim.board_files.user_folder", lambda: tmp_path / "user")
    assert "run 1" in edit((), "Pong.py", COUNTER)[1]
    assert "run 2" in edit((), "Pong.py", COUNTER)[1]
    assert "run 1" in sim("Pong.py", "--headless")[1]
    kept = {path.name: path.read_text() for path in (tmp_path / "user").rglob("*.*")}
    assert kept == {"pong.json": '{"runs": 2}'}


@pytest.mark.parametrize("name", ["pong.py", "Змейка.py"])
def test_a_recording_repeats_a_game_from_its_save(sim, tmp_path, name):
    (tmp_path / name).write_text(COUNTER)
    (tmp_path / "s.txt").write_text("300 a\n600 reset\n")
    options = (name, "--headless", "--data", "data", "--seed", "9")
    sim(*options)
    played = sim(*options, "--script", "s.txt", "--record", "r.txt")
    assert all(said in played[1] for said in ("run 2", "pressed", "run 3"))
    (tmp_path / name).rename(tmp_path / "other.py")
    assert sim("other.py", "--headless", "--script", "r.txt") == played
    code, _, err = sim("--headless", "--script", "r.txt")
    assert (code, f"a recording of {name}" in err) == (1, True)


def test_a_recording_carries_a_listed_game_and_runs_it_only_on_trust(listed, sim, tmp_path):
    listed(COUNTER)
    (tmp_path / "data/games/private.py").write_text("secret = 1")
    played = listed(COUNTER + "#" * 9000 + "\nprint('whole')", "--record", "r.txt")
    assert all(said in played[1] for said in ("run 2 2", "whole", "state=own_game "))
    assert '["games/private.py", ""]' in (tmp_path / "r.txt").read_text()
    code, out, err = sim("--headless", "--script", "r.txt")
    assert (code, out, "(games/Mine.py)" in err, "--trust" in err) == (1, "", True, True)
    assert sim("--headless", "--script", "r.txt", "--trust") == played


def test_a_recording_that_starts_no_game_needs_no_trust(listed, sim):
    played = listed(COUNTER, "--record", "r.txt", script="100 up")
    assert "state=own_levels" in played[1]
    assert sim("--headless", "--script", "r.txt") == played


@pytest.mark.parametrize(
    ("source", "script", "state"),
    [
        ("while True: pass", "", "own_game"),
        ("def update(deck):\n  while True: pass", "700 pause", "own_game"),
        ("def update(deck):\n  while True: pass", "700 reset", "title"),
        ("import time\ndef update(deck):\n  while True: time.sleep(1)", "", "own_game"),
        ("import machine, time\ntime.sleep(0.3)\nmachine.reset()", "", "title"),
        ("from time import *\nwhile ticks_ms() < 700: pass\nupdate = id", "", "own_game"),
        ("def update(deck): 1 / 0", "", "own_game_failed"),
        ("def update(deck): raise KeyboardInterrupt", "", "stopped"),
    ],
)
def test_a_listed_game_cannot_hang_the_simulator(listed, source, script, state):
    assert f"state={state} " in listed(source, script=START_THE_FIRST + script)[1]


def test_mpy_cross_warns_of_each_file_and_the_run_goes_on(sim, listed, tmp_path):
    (tmp_path / "body.py").write_text("body = [1]\nbody = [0, *body]")
    (tmp_path / "mine.py").write_text("from body import body\n\nprint([*body, 2])")
    code, out, err = sim("mine.py", "--headless")
    assert (code, out.splitlines()[0]) == (0, "[0, 1, 2]")
    assert "warning: mine.py: line 3" in err
    assert "warning: body.py: line 2" in err
    assert "warning: /games/Mine.py: line 1" in listed("[*()]")[2]


@pytest.mark.parametrize(("argument", "code"), [("'no stick found'", 1), ("3", 1), ("0", 0)])
def test_an_exit_with_a_cause_is_a_failure(sim, tmp_path, argument, code):
    (tmp_path / "mine.py").write_text(f"import sys\nsys.exit({argument})")
    status, _, err = sim("mine.py", "--headless")
    assert (status, argument.strip("'") in err) == (code, bool(code))


def test_what_micropython_compiles_runs(sim, tmp_path):
    (tmp_path / "mine.py").write_text("""
import uarray, ubinascii, ucollections, uerrno, uio, ujson, uos, ure, ustruct, usys, utime
@micropython.viper
def fill(data: ptr8, count: uint) -> uint:
    for i in range(int(count)):
        data[i] = 0x1FE + i
    ptr16(data)[1] = -2
    return uint(ptr32(data)[0])
@micropython.native
def wait(ms: NotDefined):
    while utime.ticks_us() < ms * 1000: pass
wait(300)
print(hex(fill(bytearray(4), 2)))
""")
    code, out, err = sim("mine.py", "--headless")
    assert (code, out.splitlines()[0], err) == (0, "0xfffefffe", "")


def test_saving_any_file_of_a_folder_starts_it_again(edit, sim, tmp_path, monkeypatch):
    (tmp_path / "dot").mkdir()
    (tmp_path / "dot/main.py").write_text(DOT.format("int(open('x.txt').read())"))
    (tmp_path / "dot/x.txt").write_text("1")
    author = Author(tmp_path / "dot/x.txt", "12", "#" * 300_000, "7")
    monkeypatch.setattr("tools.sim.show._window", author.open)
    assert sim("dot")[0] == 0
    assert [frame.find(1) for frame, _ in author.seen] == [1, 12, 12, 7]
    assert "over 256 KB" in author.seen[2][1]
