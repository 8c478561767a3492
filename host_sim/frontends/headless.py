"""Runs a simulator on its virtual clock, as fast as it goes."""

from pathlib import Path

from host_sim.frontends.handheld import Pose
from host_sim.frontends.pictures import STEP_MS, Film
from host_sim.portable.runner import Runner
from host_sim.programs.program import Program
from host_sim.recording.recorder import Recorder, Standing

DEMO_SCRIPT = Path(__file__).with_name("demo.txt")
DEMO_SEED = 1


def play(sim: Runner, until_ms: int, film: Film | None = None, film_from_ms: int = 0) -> None:
    # A slow panel runs past the end of a step. Fixed ends keep the film at the true speed.
    for start in range(0, until_ms, STEP_MS):
        sim.run(min(start + STEP_MS, until_ms) - sim.now)
        if film and start + STEP_MS > film_from_ms:
            film.add(Pose.of(sim))


def summary(sim: Recorder | Program) -> str:
    """One line on the latest game. Scripts read it, so a new field goes at its end."""
    if isinstance(sim, Program):
        return f"state={sim.state}"
    mode, score, length, result, rounds = sim.standing or Standing(sim.mode_name)
    line = f"mode={mode} state={sim.state} score={score} length={length} result={result}"
    return f"{line} rounds={rounds[0]}-{rounds[1]}" if rounds else line
