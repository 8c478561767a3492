"""Looks after a small heap: imports that give their memory back, and early collection."""

import gc
import sys

from micropython import const

_COLLECT_EVERY_BYTES = const(2048)


class Tidy:
    """Collects garbage early within a block that makes things which last.

    Left to itself, MicroPython waits until the heap is full. What lives on is by then strewn all
    over it, and a field's buffers find no room. This cannot stay on in play, where the frames of
    large functions would set it off.
    """

    def __enter__(self) -> None:
        self._threshold = gc.threshold()
        gc.threshold(_COLLECT_EVERY_BYTES)
        gc.collect()

    def __exit__(self, *_: object) -> None:
        gc.threshold(self._threshold)


class Borrowed(Tidy):
    """`with Borrowed(): from rare import thing` forgets the modules that the block loaded.

    On a board, code lives in the heap. Theirs is collected as soon as nothing refers to `thing`,
    and is loaded afresh the next time.
    """

    def __enter__(self) -> None:
        super().__enter__()
        self._resident = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        for name in [name for name in sys.modules if name not in self._resident]:
            forget(name)


def forget(name: str) -> None:
    """Lets an imported module be collected."""
    sys.modules.pop(name, None)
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
