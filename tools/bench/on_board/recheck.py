"""Job: times once more the passes that the job `passes` or `menus` found slowest."""

import json

from tools.bench.on_board import hardware
from tools.bench.on_board.pass_timer import PassTimer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def run(job: str, panel: str, passes: int, suspects: dict[str, list[int]]) -> "Iterator[None]":
    """`suspects` is by the name of the stretch."""
    play = __import__("tools.bench.on_board." + job, None, None, ["play"]).play
    hardware.plug_in(panel)
    timer = PassTimer(passes)
    for name in suspects:
        pairs = timer.recheck(play, name, suspects[name])
        print(json.dumps({"name": name, "pairs": pairs}))
        yield
