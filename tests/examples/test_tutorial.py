"""Follows docs/programs-and-bots.md, step by step."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.native import ROOT
from tools import cli

PAGE = (ROOT / "docs/programs-and-bots.md").read_text()
FILES = dict(re.findall(r"(?s)Save this as `(\S+)`:\n\n```python\n(.*?)```", PAGE))
COMMANDS = [
    shlex.split(line, comments=True) for line in re.findall(r"(?m)^matrixdeck-snake (.*)", PAGE)
]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    for name, source in FILES.items():
        Path(name).write_text(source)

    def run(*command):
        assert cli.main(list(command)) == 0
        return capsys.readouterr().out

    return run


def test_the_dot_moves_and_turns_red(run):
    Path("keys.txt").write_text("100 left\n300 up\n500 press a")
    rows = run(*COMMANDS[0], "--headless", "--script", "keys.txt").splitlines()
    assert rows[7] == "." * 15 + "#" + "." * 16


def test_the_bot_runs_round_the_edge(run):
    (command,) = (command for command in COMMANDS if "--bot" in command)
    *rows, summary = run(*command, "--headless", "--seconds", "10").splitlines()
    assert "state=play" in summary
    assert "@" in rows[0]


@pytest.mark.slow
@pytest.mark.parametrize("command", [command for command in COMMANDS if command[0] == "arena"])
def test_the_arena_ranks_it_last(run, command):
    ranks = re.findall(r"(?m)^ *\d+ +(\S+)", run(*command))
    assert len(ranks) > 1
    assert ranks[-1] == "circle.py"
