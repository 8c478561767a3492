"""The simulator never writes over what it reads, nor spoils an earlier result."""

import errno
import os
import signal
import sys
from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends.pictures import Film
from tools import cli

FILES = {
    "m.txt": (FIRMWARE / "levels/01-garden.txt").read_text(),
    "skin.txt": "body: R",
    "script.txt": "300 a",
    "deck.json": "{}",
    "program.py": "import helper",
    "helper.py": "",
    "bot": "",
    "data/saves/scores.0": "scores",
    "data/notes.csv": "1,2",
    "old.gif": "earlier",
}
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs links and signals")


@pytest.fixture
def sim(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)
    Path("link").symlink_to("m.txt")
    Path("hard").hardlink_to("m.txt")
    Path("hard-save").hardlink_to("data/saves/scores.0")
    Path("to-new").symlink_to("new")
    Path("to-saves").symlink_to("data/saves")

    def run(options):
        code = cli.main(["sim", "--headless", "--seconds", "0.1", *options.split()])
        return code, capsys.readouterr().err

    return run


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("options", "role"),
    [
        ("--level m.txt --record m.txt", "the level"),
        ("--level m.txt --png link", "the level"),
        ("--level link --gif data/../m.txt", "the level"),
        ("--level m.txt --record hard", "the level"),
        ("--skin skin.txt --gif skin.txt", "the skin"),
        ("--script script.txt --record script.txt", "the script"),
        ("--config deck.json --png deck.json", "the config"),
        ("program.py --png program.py", "the program"),
        ("program.py --png helper.py", "Python code"),
        ("program.py --data data --gif data/notes.csv", "one of the program's files"),
        ("--bot bot --gif bot", "a bot"),
        ("--data data --record data/saves/scores.0", "among the files"),
        ("--data data --record to-saves/scores.1", "among the files"),
        ("--data data --record hard-save", "among the files"),
        ("--data data --record data/levels", "among the files"),
        ("--record new --gif new", "the file for --record"),
        ("--png NEW --gif new", "the file for --png"),
        ("--png to-new --gif new", "the file for --png"),
        ("--png old.gif --gif old.gif", "the file for --png"),
    ],
)
def test_an_input_or_another_output_is_not_overwritten(sim, options, role):
    before = contents()
    code, err = sim(options)
    assert (code, f"is also {role}" in err) == (1, True)
    assert contents() == before


@pytest.mark.parametrize(
    "options",
    [
        "--data data --record data/game.txt",
        "program.py --data data --png data/shot.png",
        f"--record {os.devnull} --png {os.devnull}",
    ],
)
def test_an_earlier_result_may_be_replaced(sim, options):
    assert sim(options) == sim(options) == (0, "")


def test_a_link_and_the_permissions_survive(sim):
    Path("m.txt").chmod(0o600)
    assert sim("--record link") == (0, "")
    assert Path("link").is_symlink()
    assert "@format" in Path("m.txt").read_text()
    assert Path("m.txt").stat().st_mode & 0o777 == 0o600


def fill_the_disk(_film):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("mishap", "code", "said"),
    [
        (fill_the_disk, 1, "Cannot write old.gif: No space left"),
        (lambda _film: signal.raise_signal(signal.SIGINT), 130, ""),
        (lambda _film: signal.raise_signal(signal.SIGTERM), 143, ""),
    ],
    ids=["full", "ctrl-c", "killed"],
)
def test_a_gif_that_is_not_finished_leaves_the_earlier_one(sim, monkeypatch, mishap, code, said):
    monkeypatch.setattr(Film, "finish", mishap)
    before = contents()
    try:
        ended, err = sim("--gif old.gif")
    except SystemExit as exit:
        ended, err = exit.code, ""
    assert (ended, said in err) == (code, True)
    assert contents() == before
