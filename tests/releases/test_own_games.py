"""A user's own games, with their saves and their recordings, as release 1.2.0 kept them."""

import re
import shutil
from pathlib import Path

import pytest

from tests.support.sampling import sample

RELEASE = Path(__file__).with_name("1.2.0")
RECORDINGS = RELEASE / "own-games"
LISTED = ["flap-then-snake", "pong", "with-a-mistake", "with-imports", "with-its-save"]


def screens_of(name):
    """The frame and summary that `sim --headless` printed, by the second at which it stopped."""
    _, *parts = re.split(r"(?m)^at (\S+) s\n", (RECORDINGS / f"{name}.screens").read_text())
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.fixture
def tally(tmp_path):
    """A game that lights one LED of the top row for each press of A that it has saved."""
    return shutil.copy(RECORDINGS / "tally.py.txt", tmp_path / "tally.py")


@pytest.mark.parametrize("name", sample(LISTED, quick=["with-imports", "with-its-save"]))
def test_a_recording_of_a_listed_game_shows_the_same_screens(run, name):
    script = RECORDINGS / f"{name}.txt"
    for seconds, screen in screens_of(name).items():
        code, said = run(
            "sim", None, "--headless", "--trust", "--script", script, "--seconds", seconds
        )
        assert (code, "diverged" in said) == (0, False), said
        assert screen in said, f"at {seconds} s"


def test_the_code_in_a_recording_runs_only_when_it_is_trusted(run):
    code, said = run("sim", None, "--headless", "--script", RECORDINGS / "with-its-save.txt")
    assert (code, "--trust" in said) == (1, True)


def test_a_recording_of_a_program_starts_from_the_save_that_it_carries(run, tally):
    script = RECORDINGS / "program.txt"
    for seconds, screen in screens_of("program").items():
        played = run("sim", None, tally, "--headless", "--script", script, "--seconds", seconds)
        assert played == (0, screen)


@pytest.fixture
def data(tmp_path):
    """A simulator's folder that holds the games and their saves from the flashed board."""
    (backup,) = (RELEASE / "backup").iterdir()
    shutil.copytree(backup / "games", tmp_path / "data/games")
    (tmp_path / "data/saves").mkdir()
    shutil.copy(backup / "saves/tally.json", tmp_path / "data/saves")
    return tmp_path / "data"


def top_row(run, *arguments, inputs):
    Path("inputs.txt").write_text(inputs)
    code, said = run("sim", None, "--headless", "--script", "inputs.txt", *arguments)
    assert code == 0, said
    return said.splitlines()[0].rstrip(".")


def test_a_listed_game_finds_its_save_and_adds_to_it(run, data):
    choose_tally = "1000 up\n2000 right\n3000 a\n"
    assert top_row(run, "--data", data, inputs=choose_tally) == "#####"
    assert top_row(run, "--data", data, inputs=choose_tally + "4500 a") == "######"
    assert top_row(run, "--data", data, inputs=choose_tally) == "######"


def test_a_program_finds_the_whole_of_its_save(run, data):
    Path("tally.py").write_text("def update(deck):\n    print(sorted(deck.load().items()))\n")
    code, said = run("sim", None, "tally.py", "--headless", "--data", data, "--seconds", 0.2)
    assert code == 0, said
    assert "[('by', 'Zoë'), ('count', 5), ('log', [[1.5, None, True]])]" in said
