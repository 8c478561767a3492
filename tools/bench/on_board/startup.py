"""Jobs that measure what loading the firmware costs. So this file imports none of it."""

import gc
import json
import os
import struct
import sys

import micropython

from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED, MeteredFlashChip
from tools.bench.on_board import hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

_FLASH_BLOCKS = 512
_POINTER_RATIO = struct.calcsize("P") // 4  # its size, against a board's
_NEVER = -1  # as a threshold
_PLACES = 5  # in a score table


class _CountingCollector:
    """Stands in for `gc`, with a chip's free heap, and counts the collections.

    MicroPython does not report those that a threshold sets off. They are worked out from the bytes
    that were allocated under it.
    """

    def __init__(self, free: int) -> None:
        self.collections = 0
        self._free = free
        self._threshold = _NEVER
        self._collected_at = _allocated_ever()

    def mem_free(self) -> int:
        return self._free

    def collect(self) -> None:
        self._count_automatic()
        self.collections += 1
        self._collected_at = _allocated_ever()

    def threshold(self, size: "int | None" = None) -> int:
        self._count_automatic()
        if size is not None:
            self._threshold = size
        return self._threshold

    def _count_automatic(self) -> None:
        if self._threshold == _NEVER:
            self._collected_at = _allocated_ever()
        else:
            count = (_allocated_ever() - self._collected_at) // self._threshold
            self.collections += count
            self._collected_at += count * self._threshold


def _allocated_ever() -> int:
    return int(micropython.mem_total())  # type: ignore[attr-defined]  # only the unix port has it


def _flash(on_read: "Callable[[], None]") -> None:
    """Makes `/` a littlefs with the launcher and the pack, as `flash` leaves it."""
    with open("/flash.img", "wb") as image:
        for _ in range(_FLASH_BLOCKS):
            image.write(ERASED * BLOCK_SIZE)

    chip = MeteredFlashChip(open("/flash.img", "r+b"), on_read, lambda: None)  # noqa: SIM115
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


def boot(free_heap: int) -> "Iterator[None]":
    """Job: the flash reads and the collections from the launcher to the title's first pass."""
    reads = 0

    def count_read() -> None:
        nonlocal reads
        reads += 1

    def stop(_ms: int) -> None:
        print(json.dumps({"reads": reads, "collections": collector.collections}))
        raise KeyboardInterrupt

    hardware.plug_in("serial")
    hardware.on_wait(stop)
    _flash(count_read)
    reads = 0
    collector = _CountingCollector(free_heap * _POINTER_RATIO)
    sys.modules["gc"] = collector  # type: ignore[assignment]
    try:
        with open("/main.py") as launcher:
            exec(launcher.read(), {"__name__": "__main__"})
    except KeyboardInterrupt:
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
    heaviest_size = 0
    heaviest_game = ""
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
            if min(sizes) > heaviest_size:
                heaviest_size = min(sizes)
                heaviest_game = mode.name + (", autopilot" if autopilot else "")
    print(json.dumps({"title": title, "game": heaviest_size, "mode": heaviest_game}))
