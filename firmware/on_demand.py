"""Imports that give their memory back. On a board, a module's code lives in the heap."""

import sys


class Borrowed:
    """`with Borrowed(): from rare import thing` forgets the modules that the block loaded.

    Their code is then collected as soon as nothing refers to `thing`, and is loaded afresh the
    next time.
    """

    def __enter__(self) -> None:
        self._resident = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        for name in [name for name in sys.modules if name not in self._resident]:
            del sys.modules[name]
            package, _dot, child = name.rpartition(".")
            if hasattr(sys.modules.get(package), child):
                delattr(sys.modules[package], child)


def rehearse(modules: tuple[str, ...]) -> None:
    """Loads each module once and forgets it. Call this at boot.

    The names in a module stay interned for good, in a table that grows by doubling. Later, in a
    heap full of holes, there might be no room for that in one piece.
    """
    for name in modules:
        with Borrowed():
            __import__(name)
