"""Brings a simulator to each scene that the firmware has."""

from host_sim.cpython.runtime import Runtime, load_firmware, usual_config
from host_sim.portable.hardware.board import Board
from host_sim.recording.recorder import Recorder

CATALOGUE = list(load_firmware("snake.catalogue").SCENES)
SCENES = [*CATALOGUE, "own_game", "stopped", "asleep"]
IN_A_GAME = ("level", "countdown", "play", "pause", "resume", "round", "passed")
LEVEL = "\n".join(["target: 100"] + ["." * 32] * 15 + ["....>".ljust(32, ".")])


def boot(root=None):
    config = usual_config()
    return Recorder(Runtime(root), 1, Board(config), config)


def until(sim, state):
    for _ in range(30_000):
        if sim.state == state:
            return sim
        sim.run(1)
    raise AssertionError(f"still in {sim.state}, not {state}")


def look(sim):
    """Takes in a new screen, as a person does before the next key."""
    while sim.app and sim.app._late_keys.active and not (sim.board.asleep or sim.error):
        sim.run(1)
    return sim


def reach(scene, root):
    """A game that is on show has 70 points."""
    (root / "levels").mkdir()
    (root / "levels/mine.txt").write_text(LEVEL)
    sim = boot(root)
    app = sim.app
    if scene in (*IN_A_GAME, "gameover", "win", "initials"):
        app.start("levels" if scene in IN_A_GAME else "classic")
        sim.game.score = 70
    if scene in ("pause", "resume"):
        sim.send("pause")
        if scene == "resume":
            sim.send("reset")
    elif scene == "passed":
        app._change_scene("passed")
    elif scene == "asleep":
        app.idle_ms = 179_990
        sim.run(100)
        assert sim.board.asleep
        return sim
    elif scene == "stopped":
        app.tick = None
    elif scene.startswith("own_game"):
        (root / "games").mkdir()
        failing = "1 / 0" if scene == "own_game_failed" else "pass"
        (root / "games/mine.py").write_text(f"def update(deck): {failing}")
        sim.send("stick", 0, -100)
        until(sim, "own_levels").send("stick", 0, 0)
        look(sim).send("press", "a")
        until(sim, scene).send("release", "a")
        sim.run(40)
    elif scene == "initials":
        until(sim, "gameover").run(2000)
        sim.send("press", "a")
        until(sim, scene).send("release", "a")
    elif scene == "demo":
        sim.run(15_100)
    elif scene not in (*IN_A_GAME, "title", "gameover"):
        app._change_scene(scene)
    return until(sim, scene)
