"""The recipes of docs/architecture.md, followed as written in a copy of the project."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.support.native import ROOT

PAGE = (ROOT / "docs/architecture.md").read_text("utf-8")
RECIPES = PAGE[PAGE.index("## Adding a mode") : PAGE.index("## Adding a panel")]
# Each block of code goes into the file that was last named before it.
STEPS = re.findall(r"(?s)`([\w/]+/\w+\.py)`(?:(?!`[\w/]+/\w+\.py`).)*?```python\n(.*?)```", RECIPES)
AFTER_THE_OTHERS = "    # after the others:\n"
LEFT_OUT = shutil.ignore_patterns(".*", "__pycache__", "build", "board-backups")
# The tests that depend on which modes, power-ups, scenes and files there are.
AFFECTED = ("firmware", "releases", "host_sim/portable", "tools/formats", "tools/maintain")


def follow(path, code):
    if AFTER_THE_OTHERS not in code:
        path.write_text(code)
        return
    above, below = code.split(AFTER_THE_OTHERS)
    *imports, opening = above.splitlines(keepends=True)
    *rows, closing = below.splitlines(keepends=True)
    source = path.read_text()
    end = source.index("\n" + closing, source.index(opening)) + 1
    source = source[:end] + "".join(rows) + source[end:]
    path.write_text(source.replace("\nfrom ", "\n" + "".join(imports).strip() + "\nfrom ", 1))


@pytest.fixture
def project(tmp_path):
    copy = shutil.copytree(ROOT, tmp_path / "project", ignore=LEFT_OUT)
    (copy / ".venv").symlink_to(sys.prefix)
    for name, code in STEPS:
        follow(copy / name, code)
    return copy


def python(folder, *arguments):
    done = subprocess.run([sys.executable, "-m", *arguments], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()[-4000:] + done.stderr.decode()


def test_what_they_add_works(project):
    (project / "tests/test_thanks.py").write_text(
        "from tests.support.player import Player\n"
        "def test_it():\n"
        "    player = Player()\n"
        "    player.flick('down')\n"
        "    player.turn_to('THANKS').tap()\n"
        "    assert player.state == 'thanks'\n"
    )
    python(project, "pytest", "tests/test_thanks.py", "tests/firmware/snake/rules/test_feast.py")


@pytest.mark.slow
def test_the_tests_pass_after_make_screens(project):
    python(project, "tools.maintain.mip_package")
    folders = [f"tests/{folder}" for folder in AFFECTED]
    python(project, "pytest", "-qx", "-m", "not slow", "--record-screens", *folders)
