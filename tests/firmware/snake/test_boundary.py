"""Only the change of scene blanks the panel, touches the flash, collects or imports."""

import ast
import sys

from host_sim.cpython import runtime
from host_sim.cpython.filesystem import FIRMWARE, FileSystem
from tests.support.player import Player


def tour(player):
    """Shows every scene that needs no error, and returns their names."""
    seen = set()
    tick = player.app.tick
    player.app.tick = lambda: (seen.add(player.state), tick())[1]

    def wait_for(state):
        for _ in range(1000):
            if player.state == state:
                return
            player.board.clock.stall(200)
            player.run(8)
        raise AssertionError(f"still in {player.state}, not {state}")

    player.flick("down")
    player.turn_to("SKIN").tap()
    player.run(800)
    for word in ("BEST", "CUSTOM", "HELP"):
        player.turn_to(word).tap()
        player.flick("up")
    player.turn_to("TEST").tap()
    player.tap("b")
    wait_for("demo")
    player.tap()
    player.choose("levels").game.target = 10
    player.eat()
    wait_for("play")
    player.tap()
    player.tap()
    wait_for("gameover")
    player.tap()
    for _ in range(4):
        player.tap()
    player.tap()
    return seen


def test_nothing_slow_happens_while_a_scene_runs(monkeypatch):
    player = Player()
    slow = []

    def watch(owner, name):
        real = getattr(owner, name)

        def watched(*arguments):
            callers, frame = [], sys._getframe()
            while frame := frame.f_back:
                callers.append(frame.f_code.co_qualname)
            in_scene = any(caller.endswith((".update", ".enter", ".draw")) for caller in callers)
            slow.append((name, "App._change_scene" in callers and not in_scene))
            return real(*arguments)

        monkeypatch.setattr(owner, name, watched)

    watch(FileSystem, "_on_host")
    watch(runtime, "_compiled")
    watch(player.deck, "stall")
    watch(player.app.tick.__globals__["gc"], "collect")
    assert tour(player) >= {"menu", "demo", "passed", "pause", "round", "initials", "choose_level"}
    assert set(slow) == {(name, True) for name in ("_on_host", "_compiled", "stall", "collect")}


def test_no_scene_has_the_means_to():
    for path in (FIRMWARE / "snake/scenes").glob("*.py"):
        for function in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(function, ast.FunctionDef):
                words = set(ast.unparse(function).replace("(", " ").replace(".", " ").split())
                assert not words & {"import", "open", "print", "stall", "save"}, function.name
