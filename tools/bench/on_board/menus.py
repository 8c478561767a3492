"""Job: the slowest pass on the title and in the menus, on one panel."""

import json

from tools.bench.on_board import hardware
from tools.bench.on_board.pass_timer import PassTimer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SCENES = ("title", "menu", "custom", "help", "scores", "choose_level")
_PAGES = 10
_PUSH_PASSES = 8


def play(scene: str, passes: int, timer: PassTimer) -> None:
    _, app = hardware.boot()
    app.store.settings["furthest"] = 12
    for mode in ("classic", "wrap", "arcade"):
        for place in range(5):
            app.store.enter_score(mode + " normal", 5000 + 10 * place)
    app.store.keep_settings()
    app._change_scene(scene)
    page_passes = passes // _PAGES
    for at in range(passes):
        hardware.tilt(at % page_passes >= page_passes - _PUSH_PASSES, 0)
        hardware.wait()
        timer.tick(app, at)
    assert app.scene_name == scene
    hardware.tilt(0, 0)
    hardware.switch_off()


def run(panel: str, passes: int, repeats: int) -> "Iterator[None]":
    hardware.plug_in(panel)
    timer = PassTimer(passes)
    for scene in _SCENES:
        print(json.dumps(timer.search(play, scene, repeats)))
        yield
