"""Job: the firmware's live heap, after a tour of every mode and screen.

Nothing of the firmware is imported before the harness has been weighed.
"""

import gc
import json
import struct

from tools.on_board.bench import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MENUS = ("menu", "custom", "help", "scores", "clear_scores", "choose_level")
_SCREENS = (
    "level countdown play pausing pause resume round passing passed losing winning gameover win "
    "record initials not_saved needs_control needs_levels fault test demo title"
)
_PAGES = 10
_PLACES = 5


def _work(app: "Any", dx: int = 0, dy: int = 0, a: bool = False) -> None:
    hardware.tilt(dx, dy)
    hardware.hold_a(a)
    hardware.run_for(app, 40)
    hardware.tilt(0, 0)
    hardware.hold_a(False)
    hardware.run_for(app, 80)


def _fill_tables(app: "Any", mode: str) -> None:
    session = app.session
    for difficulty in ("easy", "hard", "normal"):
        session.settings["difficulty"] = difficulty
        app.start(mode)
        for place in range(_PLACES):
            session.game.score = 5000 + 10 * place
            session.enter_score()


def _play(app: "Any", mode: str, autopilot: bool) -> None:
    app.start(mode, autopilot)
    app._switch_to("play")
    hardware.run_for(app, 600)
    assert app.scene_name == "play"


def _tour(app: "Any") -> "Iterator[None]":
    _work(app, dy=1)
    _work(app, dx=1)
    for _ in range(3):  # each skin, and back to the first
        _work(app, a=True)
    _work(app, dy=-1)
    for name in _MENUS:
        app._switch_to(name)
        for _ in range(_PAGES):
            _work(app, dx=1)
        assert app.scene_name == name
        yield
    app.start("levels")
    for name in _SCREENS.split():
        app._switch_to(name)
        hardware.run_for(app, 120)
        assert app.scene_name != "fault" or name == "fault"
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
    app.session.settings["mode"] = MODES[0].name
    app._switch_to("title")
    yield from _tour(app)
    gc.collect()
    yield
    toured = gc.mem_alloc() - harness

    heaviest, heaviest_mode = 0, ""
    for mode in MODES:
        for autopilot in (False, True):
            _play(app, mode.name, autopilot)
            gc.collect()
            yield
            live = gc.mem_alloc() - harness
            if live > heaviest:
                heaviest, heaviest_mode = live, mode.name + (", autopilot" if autopilot else "")
    sizes = {"toured": toured, "game": heaviest, "bits": 8 * struct.calcsize("P")}
    print(json.dumps(dict(sizes, panel=panel, mode=heaviest_mode)))
