"""Gives a game an ESP32's modules, and none of those by which the unix port reaches the PC."""

import builtins
import os
import random
import sys

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.left_out import missing
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.neopixel import NeoPixel
from host_sim.virtual_board.busy_waits import BusyWaits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_REACH_THE_PC = ("_thread", "ffi", "socket", "termios", "tls", "uctypes", "usocket", "vfs")
_OS = "chdir getcwd ilistdir listdir mkdir remove rename rmdir sep stat statvfs unlink"
_RANDOM = "choice getrandbits randint random randrange uniform"
_SYS = """argv byteorder exit implementation modules path print_exception stderr stdin stdout
    version version_info"""


class _Part:
    """Some of a module's names."""

    def __init__(self, name: str, module: object, kept: str, **added: object) -> None:
        self.__name__ = name
        for key in kept.split():
            setattr(self, key, getattr(module, key))
        for key, value in added.items():
            setattr(self, key, value)

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [key for key in self.__dict__ if key[0] != "_"]
        raise missing(self.__name__, name)


def install(board: Board, seed: int) -> None:
    modules: dict[str, Any] = fake_modules(board, seed)
    modules["os"] = _Part("os", os, _OS, uname=modules["os"].uname)
    modules["sys"] = _Part("sys", sys, _SYS, platform="esp32", maxsize=0x7FFFFFFF)
    modules["neopixel"] = _Part("neopixel", None, "", NeoPixel=NeoPixel)

    # The built-in generator, since the fake one would count towards the cost of a frame.
    def reseed(number: int | None = None) -> None:
        random.seed(random.getrandbits(30) if number is None else number)

    reseed(seed)
    modules["random"] = _Part("random", random, _RANDOM, seed=reseed)

    busy_waits = BusyWaits(board.clock)
    busy_waits.watch_time(modules["time"])
    board.on_sense = lambda _pin: busy_waits.count_read()

    for name in ("machine", "os", "random", "select", "sys", "time"):
        modules["u" + name] = modules[name]
    sys.modules.update(modules)
    _guard_imports(modules)


def leave_out_timers() -> None:
    """The fake ones serve only the firmware, which has imported them by now."""

    def refuse(*_arguments: object, **_options: object) -> None:
        raise AttributeError("the simulator leaves out machine.Timer, which a real board has")

    sys.modules["machine"].Timer = refuse  # type: ignore[attr-defined]


def _guard_imports(modules: "dict[str, Any]") -> None:
    real_import = builtins.__import__

    def guarded_import(name: str, *rest: "Any") -> "Any":
        is_relative = len(rest) > 3 and rest[3]
        if not is_relative:
            package = name.partition(".")[0]
            if package in _REACH_THE_PC:
                raise ImportError(f"no module named '{package}'")
            if name in modules:
                return modules[name]
        return real_import(name, *rest)

    builtins.__import__ = guarded_import  # type: ignore[assignment]
