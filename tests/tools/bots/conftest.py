import json
import textwrap
from pathlib import Path

import pytest

from tools import cli
from tools.bots import arena as arena_module
from tools.bots import bot_process


@pytest.fixture(autouse=True)
def in_a_folder_of_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def time_to_think(monkeypatch):
    """A busy PC must not make a bot lose on time. The tests of hanging set their own limit."""
    monkeypatch.setattr(bot_process, "MOVE_SECONDS", 60)


@pytest.fixture
def write_bot():
    def write(source, name="bot.py"):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(source).lstrip("\n"), encoding="utf-8")
        return name

    return write


@pytest.fixture
def arena(capsys, monkeypatch):
    monkeypatch.setattr(arena_module, "cores", lambda: 1)  # each worker takes a while to start

    def run(*arguments):
        assert cli.main(["arena", "--json", *map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out)

    return run
