"""The import check that flash calls on the board. It is sent to RAM, never stored."""

import gc
import sys


def try_imports(modules: list[str]) -> None:
    """Imports each module, and unloads the others when there is no room for all of them."""
    for module in modules:
        try:
            __import__(module)
        except MemoryError:
            _unload(modules)
            __import__(module)
    _unload(modules)


def _unload(modules: list[str]) -> None:
    for name in modules:
        sys.modules.pop(name, None)
    gc.collect()
