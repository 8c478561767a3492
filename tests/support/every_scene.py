"""Brings a simulator to each scene that the firmware has."""

from host_sim.cpython.runtime import Runtime, load_firmware, usual_config
from host_sim.portable.hardware.board import Board
from host_sim.recording.recorder import Recorder

CATALOGUE = [name for group in load_firmware("snake.catalogue").SCENES for name in group]
SCENES = [*CATALOGUE, "not_saved", "bad_config", "between", "stopped", "asleep"]
IN_A_GAME = ("level", "countdown", "play", "pause", "resume", "round", "passed", "between")
LEVEL = "\n".join(["." * 32] * 15 + ["....>".ljust(32, ".")])


def boot(root=None):
    config = usual_config()
    return Recorder(Runtime(root), 1, Board(config), config)


def until(sim, state):
    for _ in range(30_000):
        if sim.state == state:
            return sim
        sim.run(1)
    raise AssertionError(f"still in {sim.state}, not {state}")


def reach(scene, root):
    """A game that is on show has 70 points."""
    (root / "levels").mkdir()
    (root / "levels/mine.txt").write_text(LEVEL)
    sim = boot(root)
    app = sim.app
    if scene in (*IN_A_GAME, "gameover", "win", "record", "initials"):
        app.start("levels" if scene in IN_A_GAME else "classic")
        sim.game.score = 70
    if scene in ("pause", "resume"):
        sim.send("pause")
        if scene == "resume":
            sim.send("reset")
    elif scene == "between":
        until(sim, "play").send("press", "a")
    elif scene == "passed":
        app._change_scene("pass level")
    elif scene == "asleep":
        app.idle_ms = 179_990
        sim.run(100)
        assert sim.board.asleep
        return sim
    elif scene == "stopped":
        app.tick = None
    elif scene in ("not_saved", "bad_config"):
        app.scene_name = scene
    elif scene not in (*IN_A_GAME, "title", "gameover", "record", "initials"):
        if scene in ("custom", "help", "scores", "clear_scores"):
            app._change_scene("menu")
        app._change_scene(scene)
    return until(sim, scene)
