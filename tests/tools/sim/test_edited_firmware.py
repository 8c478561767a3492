"""A mistake in an edit of the firmware is shown by its own file and line."""

import re
import shutil
import subprocess
import sys

import pytest

from host_sim.cpython.filesystem import FIRMWARE

START = "from tools.launch import main; raise SystemExit(main())"
SIM = "sim --headless --mode classic --seconds 4"
WEB = "web --build-only"


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkout")
    for part in ("firmware", "host_sim", "tools"):
        shutil.copytree(FIRMWARE.parent / part, folder / part)
    return folder


@pytest.fixture
def fail(checkout):
    """Adds a last line to a file, runs a command, and returns its errors and that line's number."""

    def fail(command, name, line):
        path = checkout / "firmware" / name
        original = path.read_bytes()
        path.write_bytes(original + line.encode() + b"\n")
        try:
            done = subprocess.run(
                [sys.executable, "-c", START, *command.split()],
                cwd=checkout,
                capture_output=True,
                text=True,
                timeout=120,
            )
        finally:
            path.write_bytes(original)
        assert done.returncode == 1
        assert not re.search(r'File ".*(host_sim|tools|<string>)', done.stderr)
        return done.stderr, original.count(b"\n") + 1

    return fail


@pytest.mark.parametrize(
    ("command", "name", "line", "error"),
    [
        ("--help", "snake/__init__.py", "def", "SyntaxError"),
        ("check firmware/levels", "snake/files/level.py", "oops", "NameError"),
        ("arena autopilot", "snake/rules/game.py", "oops", "NameError"),
        (SIM, "snake/app.py", "App.__init__ = lambda *_: oops", "NameError"),
        (SIM, "snake/rules/game.py", "Game.step = lambda *_: oops", "NameError"),
        (SIM, "snake/app.py", "App.tick = lambda _: oops", "NameError"),
        (SIM, "deck/font.py", "oops", "NameError"),
        ("arena autopilot", "snake/rules/game.py", "Game.step = lambda _: oops", "NameError"),
        (WEB, "snake/scenes/help.py", "def", "SyntaxError"),
        (WEB, "snake/store.py", "Store.__init__ = lambda *_: oops", "NameError"),
        (WEB, "snake/store.py", "from snake.tunes import OOPS", "can't import name OOPS"),
    ],
)
def test_the_line_is_shown(fail, command, name, line, error):
    errors, number = fail(command, name, line)
    assert f'{name}", line {number}' in errors.replace("\\", "/")
    assert error in errors


def test_a_name_that_the_tools_need_is_asked_for(fail):
    assert (
        "__init__.py must define VERSION" in fail("--help", "snake/__init__.py", "del VERSION")[0]
    )


def test_a_file_in_utf_16_is_named(fail):
    assert re.search(r"(?s)__init__\.py.*UTF-8", fail("--help", "snake/__init__.py", "\0")[0])


@pytest.mark.parametrize(
    "source", ["\noops\n", "def __getattr__(name):\n    name == 'EDITION' and oops\n"]
)
def test_flash_shows_the_line_on_the_pc(new_board, flash, tiny_game, source):
    path = tiny_game(1) / "snake/__init__.py"
    path.write_text(source)
    code, output = flash(new_board())
    assert code == 1
    assert re.search(rf'{re.escape(str(path))}", line 2.*\n.*oops\nNameError', output)
    assert "<stdin>" not in output
