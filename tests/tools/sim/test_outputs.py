"""The simulator never writes over what it reads, another kind of file, or a good result."""

import errno
import os
import shutil
import signal
import sys
from pathlib import Path

import pytest
from PIL import Image

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends import headless
from tools import cli

FILES = {
    "m.txt": (FIRMWARE / "levels/01-garden.txt").read_text(),
    "skin.txt": "body: R",
    "script.txt": "300 a",
    "deck.json": "{}",
    "oled.json": '{"panel": {"type": "ssd1306"}}',
    "program.py": "import helper",
    "helper.py": "size = 3",
    "broken.py": "1 / 0",
    "bot": "",
    "data/saves/scores.0": "scores",
    "data/notes.csv": "1,2",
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
        ("--bot bot --gif bot", "a bot"),
        ("--data data --record data/saves/scores.0", "among the files"),
        ("--data data --record to-saves/scores.1", "among the files"),
        ("--data data --record data/levels", "among the files"),
        ("--record new --gif new", "the file for --record"),
        ("--png NEW --gif new", "the file for --png"),
        ("--png to-new --gif new", "the file for --png"),
    ],
)
def test_an_input_or_another_output_is_not_overwritten(sim, options, role):
    before = contents()
    code, err = sim(options)
    assert (code, f"is also {role}" in err) == (1, True)
    assert contents() == before


@pytest.mark.parametrize("option", ["--record", "--png", "--gif"])
@pytest.mark.parametrize(
    "name",
    ["m.txt", "link", "script.txt", "helper.py", "data/notes.csv", "hard-save", "me.png", "me.gif"],
)
def test_another_kind_of_file_is_not_overwritten(sim, option, name):
    for photo in ("me.png", "me.gif"):
        Image.new("RGB", (640, 480)).save(photo)
    before = contents()
    code, err = sim(f"{option} {name}")
    assert (code, f"{name} exists and is not" in err) == (1, True)
    assert contents() == before


@pytest.mark.parametrize("option", ["--record", "--png", "--gif"])
def test_what_a_failed_run_leaves_goes_beside_the_good_one(sim, option):
    sim(f"program.py {option} out")
    good = Path("out").read_bytes()
    code, err = sim(f"broken.py {option} out")
    assert (code, "out is kept. Wrote out-2" in err) == (1, True)
    assert Path("out").read_bytes() == good
    assert Path("out-2").stat().st_size


def test_an_interrupted_run_keeps_the_earlier_recording(sim, monkeypatch):
    sim("--record game.txt")
    good = Path("game.txt").read_bytes()
    monkeypatch.setattr(headless, "play", lambda *_: signal.default_int_handler(2, None))
    assert sim("--record game.txt")[0] == 130
    assert Path("game.txt").read_bytes() == good
    assert "@end 0" in Path("game-2.txt").read_text()


def test_a_script_does_not_replace_a_kept_save(sim):
    Path("data/saves/program.json").write_text('{"best": 9}')
    Path("script.txt").write_text('@program "program.py"\n@file ["saves/program.json", "e30="]')
    assert sim("program.py --data data --script script.txt") == (0, "")
    assert Path("data/saves/program.json").read_text() == '{"best": 9}'


def test_a_skin_is_refused_on_an_oled(sim):
    code, err = sim("--config oled.json --skin skin.txt")
    assert (code, "shows no skin" in err) == (1, True)


def test_a_new_data_folder_is_private(sim):
    sim("--data fresh")
    assert Path("fresh").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    "options",
    [
        "--data data --record data/game.txt",
        "--gif game.gif",
        "--config oled.json --gif game.gif --png game.png",
        "program.py --data data --png data/shot.png",
        f"--record {os.devnull} --png {os.devnull}",
    ],
)
def test_an_earlier_result_may_be_replaced(sim, options):
    assert sim(options) == sim(options) == (0, "")


def test_a_link_and_the_permissions_survive(sim):
    sim("--record new")
    Path("new").chmod(0o600)
    assert sim("--seed 7 --record to-new") == (0, "")
    assert Path("to-new").is_symlink()
    assert "@seed 7" in Path("new").read_text()
    assert Path("new").stat().st_mode & 0o777 == 0o600


def fill_the_disk(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(
    ("mishap", "code", "said"),
    [
        (fill_the_disk, 1, "Cannot write old.gif: No space left"),
        (lambda *_: signal.raise_signal(signal.SIGINT), 130, ""),
        (lambda *_: signal.raise_signal(signal.SIGTERM), 143, ""),
    ],
    ids=["full", "ctrl-c", "killed"],
)
def test_a_gif_that_is_not_finished_leaves_the_earlier_one(sim, monkeypatch, mishap, code, said):
    sim("--gif old.gif")
    monkeypatch.setattr(shutil, "copyfileobj", mishap)
    before = contents()
    try:
        ended, err = sim("--gif old.gif")
    except SystemExit as exit:
        ended, err = exit.code, ""
    assert (ended, said in err) == (code, True)
    assert contents() == before
