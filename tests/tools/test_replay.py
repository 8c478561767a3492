import random
from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.frontends import live
from host_sim.frontends.recorder import Recorder
from host_sim.portable.controls import Controls
from tests.support.saves import envelope, plant
from tools import cli

FIXTURES = Path(__file__).parent / "fixtures"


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


def restless_hands(sim, _frontend, _until_ms, _saved):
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
        ("--data", "data", "--mode", "arcade", "--config", "deck.json"),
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
    assert sim("--headless", "--script", "game.txt")[0] == 0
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
    code, out, _ = sim("--headless", "--script", FIXTURES / "replay-format-1.txt")
    assert (code, out.splitlines()[-1]) == (0, "mode=wrap state=play score=60 length=9")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("@format 2", "needs a newer"),
        ("@seed many", "@seed is damaged"),
        ("@sed 1", "is none of"),
        ('@config {"speaker": 35}', "input only"),
        ('@file ["../outside", ""]', "is not a file in"),
        ('@file ["saves/..", ""]', "is not a file in"),
        ('@file ["saves/scores.0", "!"]', "@file is damaged"),
        ('@start {"mode": "golf"}', "known mode"),
        ('@start {"mode": "levels", "level": "absent"}', "an @file for a level"),
    ],
)
def test_a_damaged_replay_is_refused(sim, tmp_path, line, cause):
    (tmp_path / "game.txt").write_text(f"{line}\n100 a")
    code, _, err = sim("--headless", "--script", "game.txt")
    assert (code, cause in err, "game.txt" in err) == (1, True, True)


def test_a_recording_keeps_its_own_start(sim):
    code, _, err = sim("--headless", "--script", FIXTURES / "replay-format-1.txt", "--seed", 0)
    assert (code, "Leave out --seed" in err) == (1, True)


@pytest.mark.parametrize(("version", "state"), [("", "title"), ('@firmware "1.1.0"', "own_levels")])
def test_only_a_recording_from_1_0_0_ignores_up_on_the_title(sim, tmp_path, version, state):
    lines = (Path(__file__).parents[1] / "firmware/replays/own-levels.txt").read_text().splitlines()
    start = [line for line in lines if line.startswith("@") and not line.startswith("@end")]
    (tmp_path / "up.txt").write_text(
        "\n".join([*start, version, "@end 900", "100 reset", "300 up"])
    )
    code, out, _ = sim("--headless", "--script", "up.txt", "--record", "again.txt")
    assert (code, f"state={state} " in out) == (0, True)
    assert sim("--headless", "--script", "again.txt")[1] == out
