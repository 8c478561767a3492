"""The tests and the types that a user's own game gets from the installed package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.install.conftest import output_of
from tests.support.native import ROOT

pytestmark = pytest.mark.xdist_group("installed")

DOCUMENTED = """\
from deck import Deck
from matrixdeck_snake.testing import play


def update(deck: Deck) -> None:
    x = deck.stick.held_x + deck.stick.dx + deck.stick2.held_y + deck.stick2.dy
    if deck.a.pressed or deck.b.down or deck.buttons["x"].pressed or not deck.stick2:
        deck.speaker.play((880, 100, 261.6, 50))
    deck.canvas.fill(0)
    deck.canvas.pixel(x, 8, 2)
    deck.canvas.line(0, 0, 3, 3, 1)
    deck.canvas.rect(0, 0, 3, 3, 1)
    deck.canvas.fill_rect(0, 0, 3, 3, 1)
    deck.text(deck.canvas.pixel(x, 8) == 2, 0, 0, color=3)
    deck.message("Hello", y=2)
    deck.sprite([".g.", "ggg"], x, 0)
    deck.save({"best": deck.load().get("best", 0) + 1})


def own_loop() -> None:
    deck = Deck()
    deck.poll(5)
    deck.show()
    deck.rest(5)
    deck.close()


def test_it() -> None:
    game = play("dot.py", seed=1, config={"stick2": None})
    game.hold("right")
    game.run(500)
    game.release()
    game.press("a")
    assert game.pixel(22, 8) == game.names["x"]
"""
MISTAKES = """\
from deck import Deck
from matrixdeck_snake.testing import play

Deck().canvas.pixle(1, 2, 3)
Deck().canvas.pixel(1.5, 2, 3)
Deck().stick.heldx
play("dot.py").pres("a")
"""


@pytest.fixture(params=["installed", "installed_editable"])
def installation(request):
    return request.getfixturevalue(request.param)


def said_by(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=180)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout


def test_the_command_starts(installation):
    assert "a good game" in installation.run("check", ROOT / "examples/pong.py")


def test_a_games_tests_pass_from_any_folder(installation, tmp_path):
    shutil.copytree(ROOT / "examples/invaders", "my games/invaders")
    for folder in (tmp_path, tmp_path / "my games/invaders"):
        assert " passed" in output_of(installation.python, "-m", "pytest", cwd=folder)


def test_a_failure_shows_the_games_line_and_none_of_ours(installation):
    Path("dot.py").write_text("def update(deck):\n    return 1 / (1 - deck.a.down)\n")
    Path("test_dot.py").write_text(
        "from matrixdeck_snake.testing import play\ndef test_it():\n    play('dot.py').press('a')\n"
    )
    said = said_by(installation.python, "-m", "pytest")
    places = re.findall(r"(?m)^\S*?(\w+\.py):(\d+): ", said)
    assert places == [("test_dot.py", "3"), ("dot.py", "2")]
    assert ">       return 1 / (1 - deck.a.down)" in said


@pytest.mark.parametrize("theirs_first", [True, False])
def test_the_users_modules_may_have_the_names_of_ours(installation, theirs_first, tmp_path):
    names = ["deck", "firmware", "host_sim", "snake", "tools"]
    for name in names:
        Path(f"{name}.py").write_text("OWNER = 'user'")
    Path("dot.py").write_text("def update(deck):\n    deck.canvas.pixel(1, 1, 2)\n")
    theirs = f"import {', '.join(names)}"
    ours = "from matrixdeck_snake.testing import play; assert play('dot.py').pixel(1, 1) == 2"
    lines = [theirs, ours] if theirs_first else [ours, theirs]
    lines += [f"print({name}.OWNER)" for name in names]
    said = output_of(installation.python, "-c", "\n".join(lines), cwd=tmp_path)
    assert said.split() == ["user"] * len(names)


def found_by_mypy(python):
    said = said_by(sys.executable, "-m", "mypy", "--strict", "--python-executable", python, ".")
    return {(file, int(line)) for file, line in re.findall(r"(?m)^(.+?):(\d+): ", said)}


def found_by_pyright(python):
    said = said_by(sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", python)
    return {
        (Path(found["file"]).name, found["range"]["start"]["line"] + 1)
        for found in json.loads(said)["generalDiagnostics"]
        # It warns that `deck` has types but no source, which is true of a PC.
        if found["rule"] != "reportMissingModuleSource"
    }


@pytest.mark.parametrize("found_by", [found_by_mypy, found_by_pyright])
def test_a_type_checker_finds_the_mistakes_and_nothing_else(installation, found_by):
    Path("documented.py").write_text(DOCUMENTED)
    Path("mistakes.py").write_text(MISTAKES)
    assert found_by(installation.python) == {("mistakes.py", line) for line in (4, 5, 6, 7)}
