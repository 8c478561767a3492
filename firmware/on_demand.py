"""Tools for a small heap. On a board, code lives in the heap too."""

import gc
import struct
import sys

# 8 KB on a board: objects grow with the size of a pointer. Each collection walks all that is live,
# so collecting more often would slow the boot.
_COLLECT_EVERY = 2048 * struct.calcsize("P")


class Compact:
    """Collects garbage early within a block that makes long-lived things.

    By default MicroPython collects only when the heap is full, and what survives is by then
    scattered all over it. In play this would collect often: MicroPython puts large call frames on
    the heap.
    """

    def __enter__(self) -> None:
        self._threshold = gc.threshold()
        gc.threshold(_COLLECT_EVERY)
        gc.collect()

    def __exit__(self, *_: object) -> None:
        gc.threshold(self._threshold)


class Borrowed(Compact):
    """`with Borrowed(): from rare import thing` unloads the modules that the block loaded.

    Their code is collected as soon as nothing refers to `thing`, and is loaded afresh next time.
    """

    def __enter__(self) -> None:
        self._resident = tuple(sys.modules)
        super().__enter__()

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        for name in [name for name in sys.modules if name not in self._resident]:
            unload(name)


def unload(name: str) -> None:
    """Lets an imported module be collected."""
    sys.modules.pop(name, None)
    package, _dot, child = name.rpartition(".")
    if hasattr(sys.modules.get(package), child):
        delattr(sys.modules[package], child)
