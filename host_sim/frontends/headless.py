"""Runs a simulator on its virtual clock, as fast as it goes."""

from pathlib import Path

from host_sim.cpython.program import Program
from host_sim.frontends.handheld import Pose
from host_sim.frontends.pictures import STEP_MS, Film
from host_sim.frontends.recorder import Recorder
from host_sim.portable.runner import Runner

DEMO_SCRIPT = Path(__file__).with_name("demo.txt")
DEMO_SEED = 1


def play(sim: Runner, until_ms: int, film: Film | None = None) -> None:
    while sim.now < until_ms:
        sim.run(min(STEP_MS, until_ms - sim.now))
        if film:
            film.add(Pose.of(sim))


def summary(sim: Recorder | Program) -> str:
    """One line on the latest game. The length is player 1's."""
    if isinstance(sim, Program):
        return f"state={sim.state}"
    mode, score, length = sim.standing or (sim.app.store.settings["mode"], 0, 0)
    return f"mode={mode} state={sim.state} score={score} length={length}"
