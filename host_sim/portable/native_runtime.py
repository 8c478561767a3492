"""Loads the firmware on real MicroPython, which lets `sys.modules` replace a built-in module."""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


class NativeRuntime:
    """The firmware must be on `sys.path`. It takes this interpreter's `/` for the board's."""

    files = os

    def boot(self, modules: "dict[str, Any]") -> "Callable[[str], Any]":
        for name in list(sys.modules):
            if name.split(".")[0] in ("deck", "snake", "on_demand", "plain_text"):
                del sys.modules[name]
        sys.modules.update(modules)
        return _load


def _load(name: str) -> "Any":
    __import__(name)
    return sys.modules[name]
