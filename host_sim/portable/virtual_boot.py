"""The MicroPython side of the virtual board: what an ESP32 does between reset and its REPL.

The side channel is lines of JSON. The board reports, then waits; the supervisor's answer carries
the controls, and its timing is what paces the virtual clock.
"""

import json
import os
import sys

from host_sim.portable.board import Board
from host_sim.portable.flash_chip import FlashChip
from host_sim.portable.modules import fake_modules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REPORT_EVERY_MS = 20

# Code on the board may displace the fake modules. Were the board then collected, its side channel
# would close, which the supervisor takes for a reset.
board: Board


class _Disguise:
    """An object with some of its attributes replaced, for those that are read-only."""

    def __init__(self, original: object, **replaced: object) -> None:
        self._original = original
        for name, value in replaced.items():
            setattr(self, name, value)

    def __getattr__(self, name: str) -> object:
        return getattr(self._original, name)


class _SideChannel:
    def __init__(self, descriptor: int, board: Board) -> None:
        self._stream = open(descriptor, "r+b")  # noqa: SIM115
        self._board = board
        self._slept_ms = 0

    def on_sleep(self, ms: int) -> None:
        self._slept_ms += ms
        if self._slept_ms >= _REPORT_EVERY_MS:
            self.report("sleep")

    def report(self, event: str) -> None:
        board = self._board
        report = [event, self._slept_ms, bytes(board.frame()).hex(), board.tone]
        self._slept_ms = 0
        self._stream.write(json.dumps(report).encode() + b"\n")
        sticks, buttons, interrupt = json.loads(self._stream.readline())
        for tilt in sticks:
            board.tilt(*tilt)
        for name, pressed in buttons.items():
            board.set_button(name, pressed)
        if interrupt:
            raise KeyboardInterrupt


def boot(settings_json: str, main_globals: "dict[str, Any]") -> None:
    global board
    settings = json.loads(settings_json)
    board = Board(settings["wiring"], tuple(settings["rest"]))
    channel = _SideChannel(settings["channel"], board)
    board.clock.on_sleep = channel.on_sleep
    board.on_reset = lambda: channel.report("reset")
    _mount_flash(settings["image"], settings["fat"])

    modules: dict[str, Any] = fake_modules(board, settings["seed"])
    implementation = _Disguise(
        sys.implementation, version=tuple(settings["version"]), _mpy=settings["mpy"]
    )
    modules["sys"] = _Disguise(sys, platform=settings["platform"], implementation=implementation)
    sys.modules.update(modules)
    sys.path[:] = ["", "/lib"]

    channel.report("boot")
    for script in settings["scripts"]:
        if script in os.listdir("/") and not _run(script, main_globals):
            break  # an ESP32 skips main.py when boot.py fails
    channel.report("repl")


def _mount_flash(image: str, fat: bool) -> None:
    vfs = __import__("vfs")
    chip = FlashChip(open(image, "r+b"))  # noqa: SIM115
    kind = vfs.VfsFat if fat else vfs.VfsLfs2
    vfs.umount("/")
    try:
        vfs.mount(kind(chip), "/")
    except OSError:
        kind.mkfs(chip)
        vfs.mount(kind(chip), "/")
    os.chdir("/")


def _run(script: str, main_globals: "dict[str, Any]") -> bool:
    try:
        with open(script) as file:
            code = compile(file.read(), script, "exec")
        exec(code, main_globals)
    except SystemExit:
        pass
    except BaseException as error:
        sys.print_exception(error)  # type: ignore[attr-defined]
        return False
    return True
