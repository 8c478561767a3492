"""Job: times once more the passes that the job `passes` or `menus` found slowest."""

import json

from tools.on_board.bench import hardware
from tools.on_board.bench.pass_timer import PassTimer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def run(job: str, panel: str, passes: int, suspects: dict[str, list[int]]) -> "Iterator[None]":
    """`suspects` is by the name of the stretch."""
    play = __import__("tools.on_board.bench." + job, None, None, ["play"]).play
    hardware.plug_in(panel)
    timer = PassTimer(passes)
    for name in suspects:
        pairs = timer.recheck(play, name, suspects[name])
        print(json.dumps({"name": name, "pairs": pairs}))
        yield
