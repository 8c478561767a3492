"""Job: the firmware's live heap, after a tour of every mode and screen.

Nothing of the firmware is imported before the harness has been weighed.
"""

import gc
import json
import struct

from tools.bench.on_board import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MENUS = ("menu", "custom", "help", "scores", "clear_scores", "choose_level")
_IN_A_MATCH = ("countdown", "play", "pause game", "round", "pass level", "next level", "gameover")
_SCREENS = _IN_A_MATCH + ("win", "record", "initials", "needs_control", "test", "demo", "title")
_PAGES = 10
_PLACES = 5


def _fill_tables(app: "Any", mode: str) -> None:
    for difficulty in ("easy", "hard", "normal"):
        app.store.settings["difficulty"] = difficulty
        app.start(mode)
        for place in range(_PLACES):
            app.store.enter_score(app.match.table, 5000 + 10 * place)


def _play(app: "Any", mode: str, autopilot: bool) -> None:
    app.start(mode, autopilot)
    app._change_scene("play")
    hardware.run_for(app, 300)
    assert app.scene_name == "play"


def _tour(app: "Any") -> "Iterator[None]":
    hardware.work(app, dy=1)
    hardware.work(app, dx=1)
    for _ in range(3):  # each skin, and back to the first
        hardware.work(app, a=True)
    hardware.work(app, dy=-1)
    for name in _MENUS:
        app._change_scene(name)
        for _ in range(_PAGES):
            hardware.work(app, dx=1)
        assert app.scene_name == name
        yield
    app.start("levels")
    for name in _SCREENS:
        app._change_scene(name)
        hardware.run_for(app, 120)
        assert app.scene_name != "fault"
        yield


def run(panel: str) -> "Iterator[None]":
    hardware.plug_in(panel)
    gc.collect()
    yield
    harness = gc.mem_alloc()

    _, app = hardware.boot()
    from snake.rules.modes import MODES

    for mode in MODES:
        _fill_tables(app, mode.name)
        _play(app, mode.name, True)
        yield
    app.store.settings["mode"] = MODES[0].name
    app._change_scene("title")
    yield from _tour(app)
    gc.collect()
    yield
    toured = gc.mem_alloc() - harness

    heaviest, heaviest_mode = 0, ""
    for mode in MODES:
        for autopilot in (False, True):
            sizes = []
            for _ in range(3):  # a number that looks like a pointer can keep the last game alive
                _play(app, mode.name, autopilot)
                gc.collect()
                yield
                sizes.append(gc.mem_alloc() - harness)
            live = min(sizes)
            if live > heaviest:
                heaviest, heaviest_mode = live, mode.name + (", autopilot" if autopilot else "")
    found = {"toured": toured, "game": heaviest, "bits": 8 * struct.calcsize("P")}
    print(json.dumps(dict(found, panel=panel, mode=heaviest_mode)))
