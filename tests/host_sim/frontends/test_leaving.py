import signal
from itertools import count

import pytest

from host_sim.frontends import live
from host_sim.portable.controls import Controls
from tests.support.every_scene import IN_A_GAME, SCENES, boot, reach
from tools.formats.replay import parse_replay
from tools.sim.outputs import Outputs
from tools.sim.plan import Plan
from tools.sim.run import Run


class Visitor:
    """A front end that gives one list of commands a frame, and then quits."""

    def __init__(self, *frames):
        self._frames = iter(frames)

    def read_input(self, _controls):
        return next(self._frames, ["quit"])

    def show(self, _hint, _helping):
        pass


@pytest.fixture(autouse=True)
def _virtual_time(monkeypatch):
    monkeypatch.setattr(live.time, "sleep", lambda _: None)
    monkeypatch.setattr(live, "_now_ms", count(0, 5).__next__)


def test_quitting_in_a_listed_game_raises_nothing(tmp_path):
    sim = reach("own_game", tmp_path)
    live.play(sim, Visitor(), None)
    assert (sim.state, sim.raised) == ("own_game", False)


@pytest.mark.parametrize("scene", [scene for scene in SCENES if scene != "own_game"])
def test_quitting_on_any_scene_loses_nothing(scene, tmp_path):
    sim = reach(scene, tmp_path)
    sim.app.store.settings["score"] = "always"
    live.play(sim, Visitor(), None)
    if scene == "stopped":
        assert sim.state == "stopped"
        return
    assert sim.raised == (scene == "fault")
    assert sim.board.asleep == (scene == "asleep")
    again = boot(tmp_path)
    assert again.app.store.settings["score"] == "always"
    assert (again.state == "resume") == (scene in IN_A_GAME)
    if scene in IN_A_GAME:
        assert again.game.score == 70
    elif scene in ("gameover", "win", "initials"):
        assert again.app.store.scores.table("classic normal")[0][0] >= 70


@pytest.mark.parametrize("command", ["away", "help"])
@pytest.mark.parametrize("scene", ["level", "countdown", "play", "round", "passed"])
def test_looking_away_pauses(scene, command, tmp_path):
    sim = reach(scene, tmp_path)
    visitor, seen = Visitor([command], []), []
    visitor.show = lambda *_: seen.append((sim.state, boot(tmp_path).state))
    live.play(sim, visitor, None)
    assert seen[-1] == ("pause", "resume")


def test_a_game_pauses_after_the_program_was_frozen(tmp_path, monkeypatch):
    sim = reach("play", tmp_path)
    monkeypatch.setattr(live, "_now_ms", iter([0, 5, 5, 3000, 3000]).__next__)
    visitor, seen = Visitor([], []), []
    visitor.show = lambda *_: seen.append(sim.state)
    live.play(sim, visitor, None)
    assert seen[-2:] == ["play", "pause"]


def test_a_press_that_is_still_waiting_does_not_undo_the_pause(tmp_path):
    sim = reach("play", tmp_path)
    controls = Controls(sim)
    controls.tilt(0, 90)
    controls.tap("a")
    controls.leave()
    controls.run(200)
    assert (sim.state, sim.board.tilts[0]) == ("pause", (0, 0))


def test_the_end_of_the_time_keeps_the_game(tmp_path):
    sim = reach("play", tmp_path)
    live.play(sim, Visitor(*[[]] * 50), sim.now + 20)
    assert boot(tmp_path).state == "resume"


def test_a_signal_waits_for_the_end_of_the_pass(tmp_path):
    sim = reach("play", tmp_path)
    tick, finished = sim.app.tick, []

    def interrupted():
        signal.raise_signal(signal.SIGINT)
        finished.append(True)
        return tick()

    sim.app.tick = interrupted
    with pytest.raises(KeyboardInterrupt):
        live.play(sim, Visitor([], []), None)
    assert finished
    assert boot(tmp_path).state == "resume"


def test_a_replay_holds_its_pauses_and_ignores_the_watchers(tmp_path):
    def frames(script, visitor, record=None):
        seen = {}
        run = Run(Plan(script, outputs=Outputs(record)), None)
        sim = run.sim
        with run.playing():
            visitor.show = lambda *_: seen.update({sim.now: (sim.state, sim.board.frame())})
            live.play(sim, visitor, 1500)
        return seen

    plan = parse_replay('@seed 1\n@config {}\n@start {"mode": "wrap"}', "plan")
    played = frames(plan, Visitor(*[[]] * 30, ["away"], *[[]] * 200), tmp_path / "game.txt")
    assert {state for state, _ in played.values()} == {"play", "pause"}
    replay = parse_replay((tmp_path / "game.txt").read_text(), "game")
    assert frames(replay, Visitor(["away"], ["help"], ["help"], *[[]] * 200)) == played


@pytest.mark.parametrize("speed", [0.1, 3, 100])
def test_speed_changes_how_long_a_run_takes_and_not_its_result(speed):
    def watch(speed):
        sim, visitor, frames = boot(), Visitor(*[[]] * 10_000), []
        sim.app.start("arcade", autopilot=True)
        visitor.show = lambda *_: frames.append((sim.now, sim.board.frame()))
        live.play(sim, visitor, 4321, speed=speed)
        return len(frames) - 1, frames[-1]

    usual_frames, usual_end = watch(1)
    frames, end = watch(speed)
    assert end == usual_end
    assert frames == pytest.approx(usual_frames / speed, rel=0.01, abs=1)
