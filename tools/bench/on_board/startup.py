"""Jobs that measure what loading the firmware costs. So this file imports none of it."""

import gc
import json
import os

from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED, MeteredFlashChip
from tools.bench.on_board import hardware
from tools.bench.on_board.baseline import frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_FLASH_BLOCKS = 512
_REDRAW_MS = 75
_PLACES = 5  # in a score table


def _flash(reads: list[int]) -> None:
    """Makes `/` a littlefs with the launcher and the pack, as `flash` leaves it."""
    with open("/flash.img", "wb") as image:
        for _ in range(_FLASH_BLOCKS):
            image.write(ERASED * BLOCK_SIZE)

    def count() -> None:
        reads[0] += 1

    chip = MeteredFlashChip(open("/flash.img", "r+b"), count, lambda: None)  # noqa: SIM115
    vfs = __import__("vfs")  # its stubs refuse a block device of our own
    vfs.VfsLfs2.mkfs(chip)
    flash = vfs.VfsLfs2(chip)
    flash.mkdir("matrixdeck-snake")
    for name in ("matrixdeck-snake/game.pack", "main.py"):
        with open("/flashed/" + name, "rb") as source, flash.open(name, "wb") as target:
            while block := source.read(BLOCK_SIZE):
                target.write(block)
    vfs.umount("/")
    vfs.mount(flash, "/")
    os.chdir("/")


def boot() -> "Iterator[None]":
    """Job: the time and the flash reads from the launcher to the end of the title's first pass."""
    hardware.plug_in("serial")
    reads, ticks_us = [0], hardware.real_time.ticks_us
    found: dict[str, object] = {}
    _flash(reads)

    def stop(_ms: int) -> None:
        us = hardware.real_time.ticks_diff(ticks_us(), start)
        found.update(boot=[(us, hardware.time_us(frames, 5))], reads=[(reads[0], 1)])
        raise KeyboardInterrupt

    hardware.on_wait(stop)
    gc.collect()
    reads[0], start = 0, ticks_us()
    try:
        with open("/main.py") as launcher:
            exec(launcher.read(), {"__name__": "__main__"})
    except KeyboardInterrupt:
        print(json.dumps(found))
    yield


def title(rounds: int) -> "Iterator[None]":
    """Job: a pass that redraws the title, as the mean of its first 7.5 s: each hint is shown."""
    hardware.plug_in("serial")

    def redraws(count: int) -> None:
        for _ in range(count):
            hardware.clock.seek(_REDRAW_MS, 1)
            app.tick()

    found = []
    for _ in range(rounds):
        _, app = hardware.boot()
        found.append((hardware.time_us(redraws, 100), hardware.time_us(frames, 5)))
        yield
    print(json.dumps({"title": found}))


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
