"""Each archive holds its release's firmware, and a recording of that release is only watched."""

import hashlib
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends import live
from host_sim.portable.controls import Controls
from host_sim.recording import releases
from snake import VERSION
from tools.maintain.release_archive import write_archive

HERE = Path(__file__).parent
# The SHA-256 of each archive, which `make archive` made from this commit.
DIGESTS = {
    "1.0.0": "c2b970889d408bfc1b222759e7771440fd6169d3b5a6fad354b383923252b969",  # 9720919
    "1.1.0": "c58bcc27009664a1def6e2683569437d56184e7311f330dca6da6bfcde847888",  # 2787b6b
    "1.2.0": "07309dc46db34a8f360e2a790bfcc39bab2adae1c2c7cee328d0cc00994a7d1c",  # 8978a16
}
each_release = pytest.mark.parametrize("release", list(DIGESTS))


@pytest.fixture
def sim(run, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return lambda *options: run("sim", None, *options)


def test_the_archives_never_change():
    archives = {path.stem: path.read_bytes() for path in releases.ARCHIVES.glob("*.zip")}
    assert {name: hashlib.sha256(data).hexdigest() for name, data in archives.items()} == DIGESTS


def test_a_commit_gives_the_same_archive_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("firmware/snake").mkdir(parents=True)
    Path("firmware/snake/__init__.py").write_text('VERSION = "7.0.0"\n')
    git = ["git", "-c", "user.name=A", "-c", "user.email=a@example.com"]
    for command in ("init -q", "add firmware", "commit -q --no-gpg-sign -m Release"):
        subprocess.run([*git, *command.split()], check=True)
    first = write_archive("HEAD", tmp_path).read_bytes()
    Path("firmware/snake/__init__.py").write_text('VERSION = "7.1.0"\n')
    monkeypatch.setenv("TZ", "JST-9")
    assert write_archive("HEAD", tmp_path) == tmp_path / "7.0.0.zip"
    assert (tmp_path / "7.0.0.zip").read_bytes() == first
    with pytest.raises(SystemExit, match="Name a release's commit"):
        write_archive("absent", tmp_path)


@each_release
def test_keys_do_nothing_and_the_hint_names_the_release(sim, monkeypatch, release):
    hints = set()

    def meddle(watched, *_):
        controls = Controls(watched)
        for key in ("a", "up", "left", "b", "down", "a") * 2:
            controls.tap(key)
            controls.tap_letter("a")
            controls.run(250)
            hints.add(watched.hint())
        controls.leave()
        watched.send("reset")

    script = HERE / release / "replays/classic.txt"
    monkeypatch.setattr(live, "play", meddle)
    assert sim("--script", script, "--record", "meddled.txt") == (0, "")
    assert hints == {f"A recording of release {release}. Keys do not steer."}
    sim("--script", script, "--headless", "--seconds", 3, "--record", "alone.txt")
    assert Path("meddled.txt").read_text() == Path("alone.txt").read_text()


@each_release
def test_the_window_shows_it(sim, release):
    assert sim("--script", HERE / release / "replays/classic.txt", "--seconds", 0.05) == (0, "")


@each_release
def test_it_can_be_filmed_and_recorded_again(sim, release):
    script = HERE / release / "replays/classic.txt"
    outputs = ("--gif", "a.gif", "--gif-from", 2.8, "--png", "a.png", "--record", "again.txt")
    played = sim("--script", script, "--seconds", 3, *outputs)
    assert (played[0], "mode=classic state=play" in played[1]) == (0, True)
    assert Path("a.gif").read_bytes()[:3] + Path("a.png").read_bytes()[1:4] == b"GIFPNG"
    assert f'@firmware "{release}"' in Path("again.txt").read_text()
    assert sim("--script", "again.txt", "--headless") == played


@pytest.mark.parametrize(
    "recording",
    [
        "1.0.0/replays/levels",
        "1.2.0/replays/ssd1309",
        "1.2.0/own-games/with-its-save",
        "1.2.0/own-games/program",
    ],
)
def test_only_the_archived_firmware_plays_it(sim, monkeypatch, recording):
    Path("tally.py").write_bytes((HERE / "1.2.0/own-games/tally.py.txt").read_bytes())
    program = ["tally.py"] if recording.endswith("program") else []
    called = set()

    def note(frame, _event, _argument):
        called.add(frame.f_code.co_filename)

    def watch(watched, *_):
        threading.setprofile(note)
        sys.setprofile(note)
        try:
            watched.send("reset")  # a program's thread is watched only if it starts now
            watched.run(2000)
        finally:
            sys.setprofile(None)
            threading.setprofile(None)

    monkeypatch.setattr(live, "play", watch)
    assert sim(*program, "--trust", "--script", HERE / f"{recording}.txt") == (0, "")
    archived = releases.firmware_folder(recording.partition("/")[0])
    assert str(archived / "deck/stick.py") in called
    assert [name for name in called if Path(name).is_relative_to(FIRMWARE)] == []


@pytest.mark.parametrize(
    "name", ["1.0.0/replay-format-1", "1.1.0/replay-format-2", "1.2.0/replay-format-3"]
)
def test_each_format_plays_without_a_warning(sim, name):
    code, said = sim("--headless", "--script", HERE / f"{name}.txt")
    assert (code, "warning" in said, "result=none" in said) == (0, False, False), said


def test_the_summary_tells_of_a_win_on_1_0_0(sim):
    said = sim("--headless", "--script", HERE / "1.0.0/replays/own-level-won.txt")[1]
    assert said.endswith(" result=win\n")


@pytest.mark.parametrize(
    ("version", "code"), [("1.0.0", 1), ("1.1.0", 0), ("1.2.0", 0), (VERSION, 0)]
)
def test_its_config_is_judged_by_its_release(sim, version, code):
    config = '@config {"panel": {"type": "max7219"}}'  # new in 1.1.0
    Path("game.txt").write_text(f'{config}\n@firmware "{version}"\n@format 2\n@end 50')
    result, said = sim("--headless", "--script", "game.txt")
    assert (result, "line 1: @config" in said) == (code, bool(code))


def test_an_unknown_version_is_refused(sim):
    Path("game.txt").write_text('@format 2\n@firmware "9.0.0"\n100 a')
    code, said = sim("--headless", "--script", "game.txt")
    assert (code, "recorded with version 9.0.0" in said, "install" in said) == (1, True, True)


@pytest.mark.parametrize("header", ["", '@firmware "1.0.0"', f'@format 2\n@firmware "{VERSION}"'])
def test_a_script_or_a_present_recording_plays_on_the_working_firmware(sim, header):
    Path("game.txt").write_text(f"{header}\n100 a")
    assert sim("--headless", "--script", "game.txt", "--record", "again.txt")[0] == 0
    assert f'@firmware "{VERSION}"' in Path("again.txt").read_text()
