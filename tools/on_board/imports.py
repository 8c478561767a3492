"""The import check that flash calls on the board. It is sent to RAM, never stored."""

import gc
import sys


def try_imports(statements: str, modules: list[str]) -> list[str]:
    """Returns those of the game's modules that the statements load, and unloads them again."""
    _unload(modules)  # boot.py may have imported an older copy
    try:
        exec(statements, {})  # with globals of their own, they cannot replace the names here
        return [name for name in modules if name in sys.modules]
    finally:
        _unload(modules)


def _unload(modules: list[str]) -> None:
    for name in modules:
        sys.modules.pop(name, None)
    gc.collect()
