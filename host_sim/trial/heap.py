"""Gives the firmware one contiguous block of the heap, and nothing else. The fake has the rest.

This module is imported first, so that the block is set aside before the fake loads round it.
"""

import gc

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

WIDTH_RATIO = 1.5  # the firmware's live heap, 64-bit over 32-bit; a test keeps it true
_NINTH_POOL_BYTES = 16_000  # more than the eighth on 64 bits, less than the ninth on 32
_SLACK = 2048
_gc: "Any" = gc  # MicroPython's has more than CPython's
_kept: "list[object]" = [None, None]  # the firmware's block, and a chain of filler objects


def set_aside(size: int) -> None:
    _kept[0] = bytearray(size)


def open_a_large_name_pool() -> None:
    """MicroPython interns names in pools that double in size. With the fake's names the firmware
    would need the ninth, 28 KB in one piece, which on a board it does not."""
    for number in range(3000):
        if number % 16 == 0:
            gc.collect()
        before = _gc.mem_alloc()
        hasattr(gc, f"_{number}")
        if _gc.mem_alloc() - before > _NINTH_POOL_BYTES:
            return
    raise RuntimeError("this MicroPython interns names in another way")


def hand_over(size: int) -> None:
    """Fills every gap that the fake has left, and frees the block."""
    for filler in (2048, 0):
        try:
            while True:
                _kept[1] = (_kept[1], bytearray(filler) if filler else None)
        except MemoryError:
            pass
    _kept[0] = None
    gc.collect()
    assert abs(_gc.mem_free() - size) < _SLACK, _gc.mem_free()


def take_back() -> None:
    """Frees the fillers, so that there is room to report on a heap that is full."""
    _kept[1] = None
    gc.collect()
