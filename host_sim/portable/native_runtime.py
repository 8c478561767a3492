"""Loads the firmware on real MicroPython, which lets `sys.modules` replace a built-in module."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FIRMWARE_MODULES = ("deck", "snake", "on_demand", "plain_text")
_USERS_FOLDERS = ("/games/", "/lib/")


class NativeRuntime:
    """The firmware must be on `sys.path`. It takes this interpreter's `/` for the board's."""

    files = os

    def __init__(self) -> None:
        self._path: list[str] = []  # as at the first boot: a game changes these two
        self._working_folder = ""

    def boot(self, modules: "dict[str, Any]") -> "Callable[[str], Any]":
        if not self._path:
            self._path, self._working_folder = sys.path[:], os.getcwd()
        elif sys.path != self._path:
            sys.path[:] = self._path
            os.chdir(self._working_folder)
        for name in list(sys.modules):
            if name.split(".")[0] in _FIRMWARE_MODULES or _is_users(sys.modules[name]):
                del sys.modules[name]
        sys.modules.update(modules)
        return load


def _is_users(module: object) -> bool:
    place = str(getattr(module, "__file__", None) or getattr(module, "__path__", ""))
    return any(place.startswith(folder) for folder in _USERS_FOLDERS)


def load(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]
