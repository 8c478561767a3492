"""Job: the slowest pass on the title and in the menus, on one panel."""

import gc
import json
from array import array

from tools.on_board.bench import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_SCENES = ("title", "menu", "custom", "help", "scores", "choose_level")
_PAGES = 10
_PUSH_PASSES = 8
_LONGEST_US = 0xFFFF


def _browse(scene: str, least_us: "array[int]") -> None:
    _, app = hardware.boot()
    app.store.settings["furthest"] = 12
    for mode in ("classic", "wrap", "arcade"):
        for place in range(5):
            app.store.enter_score(mode + " normal", 5000 + 10 * place)
    app.store.keep_settings()
    app._change_scene(scene)
    page_passes = len(least_us) // _PAGES
    ticks_us, ticks_diff = hardware.real_time.ticks_us, hardware.real_time.ticks_diff
    for at in range(len(least_us)):
        hardware.tilt(at % page_passes >= page_passes - _PUSH_PASSES, 0)
        hardware.wait()
        start = ticks_us()
        app.tick()
        least_us[at] = min(least_us[at], ticks_diff(ticks_us(), start))
    assert app.scene_name == scene
    hardware.tilt(0, 0)
    hardware.switch_off()


def run(panel: str, passes: int, repeats: int) -> "Iterator[None]":
    hardware.plug_in(panel)
    least_us = array("H", range(passes))
    for scene in _SCENES:
        for at in range(len(least_us)):
            least_us[at] = _LONGEST_US
        for _ in range(repeats):
            gc.collect()
            yield
            _browse(scene, least_us)
        print(json.dumps({"panel": panel, "scene": scene, "us": max(least_us)}))
