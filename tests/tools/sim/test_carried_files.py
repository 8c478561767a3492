"""A recording holds only what its run read, and still repeats it."""

from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.recording.recorder import Recorder
from tests.support.saves import envelope, plant
from tools import cli
from tools.formats.user_files import read_script

LEVEL = (FIRMWARE / "levels/03-lanes.txt").read_text()
FILES = {
    "saves/diary.json": '{"monday": "private"}',
    "levels/notes.md": "private",
    "levels/00-about.txt": "private words, and no level",
    "levels/00-mine.txt": LEVEL,
    "levels/99-unplayed.txt": f"// private\n{LEVEL}",
    "skins/about.txt": "private words, and no skin",
    "games/diary.py": "def update(deck): print(deck.load()['monday'][0])",
    "games/plans.md": "private",
    "wifi.json": "private",
    "crash.log": "/home/kim/private",
}


@pytest.fixture
def sim(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        Path("data", name).parent.mkdir(parents=True, exist_ok=True)
        Path("data", name).write_text(text)

    def run(options):
        code = cli.main(["sim", "--headless", *options.split()])
        lines = capsys.readouterr().out.splitlines()
        return code, [line for line in lines if not line.startswith("Skipping")]

    return run


def carried(path="r.txt"):
    return read_script(Path(path)).files


def test_classic_carries_its_settings_alone(sim):
    plant(Path("data"), {"settings.0": envelope({"skin": "coral"})})
    played = sim("--data data --mode classic --seconds 1 --record r.txt")
    assert [path for path, data in carried().items() if data] == ["saves/settings.0"]
    assert not {"saves/diary.json", "levels/notes.md", "wifi.json"} & set(carried())
    assert sim("--script r.txt") == played


def test_of_the_levels_only_the_one_played_is_carried(sim):
    played = sim("--data data --mode levels --seconds 4 --record r.txt")
    assert {path: data for path, data in carried().items() if path.startswith("levels/")} == {
        "levels/00-about.txt": b"",
        "levels/00-mine.txt": Path("data/levels/00-mine.txt").read_bytes(),
        "levels/99-unplayed.txt": b"",
    }
    assert sim("--script r.txt") == played


def test_a_file_that_is_no_skin_is_left_empty(sim):
    plant(Path("data"), {"settings.0": envelope({"skin": "about"})})
    played = sim("--data data --mode classic --seconds 1 --record r.txt")
    assert carried()["skins/about.txt"] == b""
    assert sim("--script r.txt") == played


def test_a_game_that_is_started_brings_its_save(sim):
    Path("s.txt").write_text("100 up\n400 a")
    played = sim("--data data --script s.txt --record r.txt")
    assert "p" in played[1]
    assert [path for path, data in carried().items() if data] == [
        "games/diary.py",
        "saves/diary.json",
    ]
    assert "games/plans.md" not in carried()
    assert sim("--script r.txt --trust") == played


def test_a_program_brings_what_it_read_as_it_first_was(sim):
    Path("data/words").mkdir()
    Path("data/words/long.txt").write_text("x" * 9000)
    Path("data/count").write_text("1")
    Path("data/log").write_text("private")
    Path("mine.py").write_text("""
import os
count = int(open("count").read())
with open("count", "w") as file:
    file.write(str(count + 1))
with open("log", "a") as file:
    file.write("more")
print(count, open("count").read(), len(open("/words/long.txt").read()))
print(os.listdir("/levels"), os.stat("/wifi.json")[6], "words" in os.listdir("/"))
""")
    played = sim("mine.py --data data --record r.txt")
    assert (played[0], played[1][0]) == (0, "1 2 9000")
    assert b"private" not in b"".join(carried().values())
    assert sim("mine.py --script r.txt") == played


def test_a_crash_report_holds_nothing_private(sim, monkeypatch, tmp_path):
    real_boot = Recorder._boot

    def boot_with_a_bug(self):
        real_boot(self)
        self.app.store.keep_settings = None

    monkeypatch.setattr(Recorder, "_boot", boot_with_a_bug)
    Path("s.txt").write_text("300 a")
    for _ in range(2):
        assert sim(f"--data {tmp_path}/data --script {tmp_path}/s.txt")[0] == 1
    first, _second = Path().glob("snake-crash-*.txt")
    assert not any(carried(first).values())
    assert tmp_path.name not in first.read_text()
