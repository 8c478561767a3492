import errno
import random
import re
import shutil
import sys
from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime
from host_sim.frontends import live
from host_sim.portable.controls import Controls
from host_sim.recording.recorder import Recorder
from tests.support.saves import envelope, plant
from tools import cli
from tools.formats.replay import Replay
from tools.sim.board_files import runtime_for

RELEASES = Path(__file__).parents[2] / "releases"


@pytest.fixture
def sim(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    return lambda *options: (cli.main(["sim", *map(str, options)]), *capsys.readouterr())


@pytest.fixture
def passes(monkeypatch):
    """The time, light and sound after every pass of the firmware."""
    seen, real_pass = [], Recorder._pass

    def watched(self):
        real_pass(self)
        seen.append((self.now, self.board.frame(), self.board.tone))

    monkeypatch.setattr(Recorder, "_pass", watched)
    return seen


def restless_hands(sim, _frontend, _until_ms, _saved, _speed):
    """Stands in for the real-time loop: keys, an analog stick and a reset, in uneven frames."""
    controls, dice = Controls(sim), random.Random(1)
    for frame in range(400):
        if dice.random() < 0.08:
            controls.tap(dice.choice(["a", "up", "down", "left", "right"]))
        if dice.random() < 0.03:
            controls.tilt(dice.randint(-100, 100), dice.randint(-100, 100))
        if frame == 300:
            sim.send("reset")
        controls.run(dice.randint(1, 30))


@pytest.mark.parametrize(
    "options",
    [
        ("--data", "data"),
        pytest.param(
            ("--data", "data", "--mode", "arcade", "--config", "deck.json"), marks=pytest.mark.slow
        ),
        ("--level", FIRMWARE / "levels/03-lanes.txt", "--skin", FIRMWARE / "skins/coral.txt"),
    ],
    ids=["saves", "ws2812", "trial"],
)
def test_a_game_in_the_window_plays_back_to_identical_frames(
    sim, passes, monkeypatch, tmp_path, options
):
    (tmp_path / "deck.json").write_text('{"panel": {"type": "ws2812"}}')
    (tmp_path / "data").mkdir()
    plant(tmp_path / "data", {"settings.0": envelope({"mode": "big", "skin": "clear"})})
    monkeypatch.setattr(live, "play", restless_hands)
    assert sim("--record", "game.txt", *options)[0] == 0
    played, kept = passes[:], sorted((tmp_path / "data").rglob("*"))
    assert len({frame for _, frame, _ in played}) > 8
    passes.clear()
    assert sim("--headless", "--script", "game.txt")[::2] == (0, "")
    assert passes == played
    assert sorted((tmp_path / "data").rglob("*")) == kept


def test_the_game_is_written_even_after_ctrl_c(sim, monkeypatch, tmp_path):
    def interrupted(sim, *_):
        sim.run(100)
        sim.send("press", "a")
        raise KeyboardInterrupt

    monkeypatch.setattr(live, "play", interrupted)
    assert sim("--record", "game.txt")[0] == 130
    assert (tmp_path / "game.txt").read_text().endswith("@end 100\n100 press a\n")


def test_an_exception_is_shown_and_leaves_one_file_that_repeats_it(sim, monkeypatch, tmp_path):
    real_boot = Recorder._boot

    def boot_with_a_bug(self):
        real_boot(self)
        self.app.store.keep_settings = None

    monkeypatch.setattr(Recorder, "_boot", boot_with_a_bug)
    (tmp_path / "tour.txt").write_text("300 a")
    code, _, err = sim("--headless", "--script", "tour.txt")
    (report,) = tmp_path.glob("snake-crash-*.txt")
    assert (code, "Traceback" in err, report.name in err) == (1, True, True)
    report.rename("report.txt")
    code, _, err = sim("--headless", "--script", "report.txt")
    assert (code, "TypeError" in err) == (1, True)
    assert list(tmp_path.glob("snake-crash-*.txt")) == []


def test_a_replay_in_format_1_still_plays(sim):
    code, out, _ = sim("--headless", "--script", RELEASES / "1.0.0/replay-format-1.txt")
    assert (code, out.splitlines()[-1]) == (
        0,
        "mode=wrap state=play score=60 length=9 result=unfinished",
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@format 4", "needs a newer"),
        ("@seed many", "@seed is damaged"),
        ("@sed 1", "is none of"),
        ("@kim made this", "If it is a comment, start it with #"),
        ('@config {"speaker": 35}', "input only"),
        ('@file ["../outside", ""]', "is not a file in"),
        ('@file ["saves/..", ""]', "is not a file in"),
        ('@file ["saves/scores.0", "!"]', "@file is damaged"),
        ('@file ["levels/../../outside", ""]', "is not a file in"),
        ('@check [100, ""]', "@check is damaged"),
        ('@check [100, "xy"]', "@check is damaged"),
        ("\n\n  @check 5", "line 3: @check is damaged"),
        ("@seed 1\n50 jump", "line 2: 'jump' is no input"),
        ('@start {"mode": "golf"}', "known mode"),
        ('@start {"mode": "levels", "level": "absent"}', "an @file for a level"),
    ],
)
def test_a_damaged_replay_is_refused(sim, tmp_path, line, cause):
    (tmp_path / "game.txt").write_text(f"{line}\n100 a")
    code, _, err = sim("--headless", "--script", "game.txt")
    assert (code, cause in err, "game.txt" in err) == (1, True, True)


def test_a_recording_keeps_its_own_start(sim):
    code, _, err = sim(
        "--headless", "--script", RELEASES / "1.0.0/replay-format-1.txt", "--seed", 0
    )
    assert (code, "Leave out --seed" in err) == (1, True)


LEVEL = "\n".join(["target: 20", *["." * 32] * 14, "....>".ljust(32, "."), "#" * 32])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files to record")
@pytest.mark.parametrize(
    "name",
    ["why?.txt", "迷宫.txt", "x" * 254, ".hidden.txt", "..txt", "c:a\\b.txt", "NUL.txt"],
    ids=lambda name: ascii(name[:12]),
)
def test_a_level_with_an_odd_name_is_recorded_and_plays(sim, tmp_path, name):
    (tmp_path / name).write_text(LEVEL)
    played = sim("--headless", "--level", name, "--seconds", 4, "--record", "game.txt")
    assert (played[0], "." not in played[1].splitlines()[-2]) == (0, True)
    assert sim("--headless", "--script", "game.txt") == played


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files to record")
def test_an_odd_name_in_the_data_folder_keeps_its_place_among_the_levels(sim, tmp_path):
    (tmp_path / "data/levels").mkdir(parents=True)
    (tmp_path / "data/levels/0?.txt").write_text(LEVEL)
    (tmp_path / "data/levels/00: first.txt").write_text(LEVEL.replace("#", "."))
    options = ("--data", "data", "--mode", "levels", "--seconds", 4, "--record", "game.txt")
    played = sim("--headless", *options)
    assert played[1].splitlines()[-2] == "." * 32
    shutil.rmtree(tmp_path / "data")
    assert sim("--headless", "--script", "game.txt") == played


def test_any_name_is_stored_as_windows_could_and_inside_the_folder():
    names = ["a.txt", "A.txt", "a.txt.", "a.txt ", "a\\..\\..\\..\\b", "c:d", "con .txt", "aux"]
    names += ["com1.txt", "a\0", "\udcff", "+0", "+12", "é" * 300, "a\n"]
    files = {f"levels/{name}": str(number).encode() for number, name in enumerate(names)}
    runtime = runtime_for(Replay(files=files), None)
    stored = [path.name for path in (runtime.root / "levels").iterdir()]
    assert sorted(name for name in stored if not re.fullmatch(r"\+\d+", name)) == ["a.txt"]
    assert [name for name, *_ in runtime.files.ilistdir("/levels")] == sorted(names)
    for path, data in files.items():
        with runtime.files.open(f"/{path}", "rb") as file:
            assert file.read() == data


@pytest.mark.parametrize(("method", "name"), [("open", "scores.0"), ("iterdir", "saves")])
def test_an_unreadable_stored_file_gives_the_cause(sim, monkeypatch, tmp_path, method, name):
    (tmp_path / "data/saves").mkdir(parents=True)
    (tmp_path / "data/saves/scores.0").write_text("kept")
    real = getattr(Path, method)

    def denied(path, *arguments, **options):  # chmod would not stop root
        if path.name == name:
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, method, denied)
    code, _, err = sim("--headless", "--data", "data")
    assert (code, f"{name}: Permission denied" in err) == (1, True)


def edit_firmware(patch, module, change):
    real_boot = Runtime.boot

    def boot(runtime, modules):
        load = real_boot(runtime, modules)
        change(load(module))
        return load

    patch.setattr(Runtime, "boot", boot)


def add_a_power_up(specials):
    specials.KINDS = (*specials.KINDS, specials.Kind("RUSH", "FASTER", points=30))


def pay_more(game):
    game.POINTS = 20


def slow_down(modes):
    modes.Mode.slowest_ms = 7000


def speed_up(modes):
    modes.Mode.slowest_ms = 100


def draw_nothing(game_view):
    game_view.GameView.draw_move = lambda view: None


def record_arcade(sim, seconds=8):
    options = ("--mode", "arcade", "--autopilot", "--seconds", seconds, "--record", "game.txt")
    return sim("--headless", *options)


@pytest.mark.parametrize(
    ("module", "change", "second"),
    [
        ("snake.rules.specials", add_a_power_up, 3),
        ("snake.rules.game", pay_more, 3),
        ("snake.rules.modes", slow_down, 0),
        ("snake.rules.modes", speed_up, 2),
    ],
)
def test_a_replay_says_when_it_diverged(sim, module, change, second):
    with pytest.MonkeyPatch.context() as patch:
        edit_firmware(patch, module, change)
        record_arcade(sim)
        assert sim("--headless", "--script", "game.txt")[2] == ""
    code, _, err = sim("--headless", "--script", "game.txt")
    assert (code, err.count("warning")) == (0, 1)
    assert f"diverged from its recording at about {second} s" in err


def test_the_window_says_so_too(sim, monkeypatch):
    record_arcade(sim, 4)
    edit_firmware(monkeypatch, "snake.rules.specials", add_a_power_up)
    hints = []
    monkeypatch.setattr(live, "play", lambda sim, *_: sim.run(4000) or hints.append(sim.hint()))
    assert "diverged" in sim("--script", "game.txt")[2]
    assert "diverged" in hints[0]


def test_other_pictures_are_no_divergence_even_where_drawing_takes_time(sim, monkeypatch, tmp_path):
    (tmp_path / "deck.json").write_text('{"panel": {"type": "ws2812"}}')
    options = ("--autopilot", "--config", "deck.json", "--seconds", 5, "--record", "game.txt")
    played = sim("--headless", *options)[1]
    edit_firmware(monkeypatch, "snake.view.game_view", draw_nothing)
    _, out, err = sim("--headless", "--script", "game.txt")
    assert (out != played, err) == (True, "")


@pytest.mark.parametrize("key", [None, "up", "a"])
@pytest.mark.parametrize("ms", [500, 6000])
def test_a_watcher_may_stop_early_run_on_or_join_in(sim, monkeypatch, key, ms):
    def watch(sim, *_):
        controls = Controls(sim)
        controls.run(300)
        if key:
            controls.tap(key)
        controls.run(ms)
        controls.leave()

    sim("--headless", "--mode", "wrap", "--seconds", 3, "--record", "game.txt")
    monkeypatch.setattr(live, "play", watch)
    assert sim("--script", "game.txt") == (0, "", "")


def test_the_marks_of_a_recording_stay_the_same(sim):
    code, out, err = sim("--headless", "--script", RELEASES / "1.1.0/replay-format-2.txt")
    assert (code, "mode=arcade" in out, err) == (0, True, "")
