"""Plays a game within a board's heap and stack, and writes one line of JSON about it.

Before that, it writes a space now and then, to show that the game has not hung.
"""

import gc
import io
import json
import os
import sys
import time

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.fake_random import Random
from host_sim.portable.limits import DEEPEST_CALLS
from host_sim.portable.native_runtime import load
from host_sim.trial import heap, modules
from host_sim.trial.flash import copy_folder
from host_sim.virtual_board.flash_chip import FlashChip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_OWN_DEPTH = 4  # the stack that is used on the way to update(), in such calls
_MOST_CPU_SECONDS = 2.5
_WEIGH_EVERY_MS = 500
_LONGEST_HOLD_MS = 500
_BUTTONS = ("a", "b", "x", "y", "click")
_cpu_seconds: "Callable[[], float]" = time.clock  # type: ignore[attr-defined]


class _Trial:
    def __init__(self, settings: "dict[str, Any]") -> None:
        self._settings = settings
        self._report = open(settings["report"], "wb")  # noqa: SIM115
        _mount_flash(settings["image"], settings["folders"])
        self._board = Board()
        self._dice = Random(settings["seed"])
        modules.install(self._board, settings["seed"])
        self._game = _load_firmware(settings["game"])
        modules.leave_out_timers()
        self._began_ms = self._board.clock.now
        self._played_ms = self._next_input_ms = self._next_weighing_ms = 0
        self._heap_before = self._heap_peak = 0
        self._frames_cpu = 0.0
        self._cpu_at_last_sleep = _cpu_seconds()
        self._board.clock.on_sleep = self._on_sleep
        self._board.on_reset = self._finish

    def run(self) -> None:
        heap.open_a_large_name_pool()
        heap.hand_over(self._settings["heap"])
        self._heap_before = gc.mem_alloc()  # type: ignore[attr-defined]
        self._report.write(b" ")
        try:
            self._play()
        except SystemExit as error:
            self._finish(error if any(error.args) else None)
        except BaseException as error:
            self._finish(error)
        self._finish()

    def _play(self) -> None:
        game = self._game
        if not game.start():
            return
        step = game.frames.step

        def timed_step(ms: int) -> None:
            before = _cpu_seconds()
            step(ms)
            self._frames_cpu += _cpu_seconds() - before

        game.frames.step = timed_step
        while True:
            self._board.clock.sleep_ms(game.tick())

    def _on_sleep(self, _ms: int) -> None:
        now = self._played_ms = self._board.clock.now - self._began_ms
        if now >= self._next_weighing_ms:
            self._next_weighing_ms = now + _WEIGH_EVERY_MS
            gc.collect()
            taken = gc.mem_alloc() - self._heap_before  # type: ignore[attr-defined]
            self._heap_peak = max(self._heap_peak, taken)
            self._report.write(b" ")
        if now >= self._next_input_ms:
            self._next_input_ms = now + self._dice.randint(40, _LONGEST_HOLD_MS)
            self._move_controls()
        self._cpu_at_last_sleep = _cpu_seconds()
        if now >= self._settings["ms"] or self._cpu_at_last_sleep > _MOST_CPU_SECONDS:
            self._finish()

    def _move_controls(self) -> None:
        dice = self._dice
        self._board.tilt(100 * dice.randint(-1, 1), 100 * dice.randint(-1, 1))
        for name in _BUTTONS:
            self._board.set_button(name, dice.randrange(2 if name == "a" else 8) == 0)

    def _finish(self, error: BaseException | None = None) -> None:
        """The PC reads only the first report, and then ends this process."""
        heap.take_back()
        trace = io.StringIO()
        if error is not None:
            sys.print_exception(error, trace)  # type: ignore[attr-defined]
        report = {
            "traceback": trace.getvalue(),
            "played_ms": self._played_ms,
            "heap": self._heap_peak,
            "frames_cpu": self._frames_cpu,
            "stuck_cpu": _cpu_seconds() - self._cpu_at_last_sleep,
        }
        self._report.write(json.dumps(report).encode() + b"\n")
        sys.exit()


def _mount_flash(image: str, folders: "list[str]") -> None:
    """In place of the PC's files."""
    vfs = __import__("vfs")
    chip = FlashChip(open(image, "r+b"))  # noqa: SIM115
    vfs.VfsLfs2.mkfs(chip, progsize=256)
    files = vfs.VfsLfs2(chip, readsize=256, progsize=256, mtime=False)
    for folder in folders:
        copy_folder(folder, files)
    vfs.umount("/")
    vfs.mount(files, "/")
    os.chdir("/")
    sys.path[:] = ["/"]


def _load_firmware(path: str) -> "Any":
    """With all that the loader would import, so that the heap that is left is the game's alone."""
    deck = load("deck").Deck()
    for name in ("settings", "game_text", "sprites", "game_save"):
        load("deck." + name)
    game = load("deck.loader").Game(deck, path)
    game.libraries = []  # The unix port's frozen modules are not an ESP32's.
    return game


def _with_chip_stack(play: "Callable[[], None]") -> None:
    """Uses up the stack that the unix port has over an ESP32."""
    if _calls_left() > DEEPEST_CALLS + _OWN_DEPTH:
        _with_chip_stack(play)
    else:
        play()


def _calls_left() -> int:
    """Of a small function. One with a `try` of its own would take more stack."""
    calls = [0]
    try:
        _descend(calls)
    except RuntimeError:
        pass
    return calls[0]


def _descend(calls: "list[int]") -> None:
    calls[0] += 1
    _descend(calls)


def main(settings_json: str) -> None:
    # The stack comes first: measuring it leaves litter that would break up the game's heap.
    _with_chip_stack(_Trial(json.loads(settings_json)).run)
