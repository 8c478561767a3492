"""Jobs that measure what loading the firmware costs. So this file imports none of it."""

import gc
import json

from tools.bench.on_board import hardware
from tools.bench.on_board.baseline import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_PLACES = 5  # in a score table


def boot() -> "Iterator[None]":
    """Job: the time from the first import to the title."""
    hardware.plug_in("serial")
    us = hardware.time_us(lambda _: hardware.run_for(hardware.boot()[1], hardware.PASS_MS), 1)
    print(json.dumps({"boot": [(us, hardware.time_us(frames, 5))]}))
    yield


def heap(panel: str) -> "Iterator[None]":
    """Job: the live heap on the title, and in the heaviest game with the score tables full."""
    hardware.plug_in(panel)
    gc.collect()
    yield
    harness = gc.mem_alloc()
    _, app = hardware.boot()
    hardware.run_for(app, 300)
    gc.collect()
    yield
    title = gc.mem_alloc() - harness

    from snake.rules.modes import MODES

    for mode in MODES:
        for difficulty in ("easy", "hard", "normal"):
            app.store.settings["difficulty"] = difficulty
            app.start(mode.name)
            for place in range(_PLACES):
                app.store.enter_score(app.match.table, 5000 + 10 * place)
            yield
    heaviest = (0, "")
    for mode in MODES:
        for autopilot in (False, True):
            sizes = []
            for _ in range(3):  # a number that looks like a pointer can keep the last game alive
                app.start(mode.name, autopilot)
                hardware.come_into_play(app)
                hardware.run_for(app, 300)
                gc.collect()
                yield
                sizes.append(gc.mem_alloc() - harness)
            heaviest = max(heaviest, (min(sizes), mode.name + (", autopilot" if autopilot else "")))
    print(json.dumps({"title": title, "game": heaviest[0], "mode": heaviest[1]}))
