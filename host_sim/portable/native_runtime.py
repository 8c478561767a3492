"""Loads the firmware on real MicroPython, which lets `sys.modules` replace a built-in module."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_FIRMWARE_MODULES = ("deck", "snake", "on_demand", "plain_text")


class NativeRuntime:
    """The firmware must be on `sys.path`. It takes this interpreter's `/` for the board's."""

    files = os

    def boot(self, modules: "dict[str, Any]") -> "Callable[[str], Any]":
        for name in list(sys.modules):
            if name.split(".")[0] in _FIRMWARE_MODULES:
                del sys.modules[name]
        sys.modules.update(modules)
        return load


def load(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]
