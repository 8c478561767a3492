"""A job for the benchmark's machines: a panel's heap in one game, and what its play allocates."""

import gc
import json

from tools.bench.on_board import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def run(panel: str) -> "Iterator[None]":
    hardware.plug_in(panel)
    _, app = hardware.boot()
    app.start("coop", True)
    app._change_scene("play")
    gc.collect()
    yield
    gc.disable()
    live = gc.mem_alloc()
    hardware.run_for(app, 4000)
    allocated = gc.mem_alloc() - live
    print(json.dumps([app.scene_name, live, allocated]))
