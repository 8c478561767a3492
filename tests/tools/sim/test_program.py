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
