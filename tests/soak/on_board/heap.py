"""Gives the firmware one unbroken run of the heap, and nothing else, though the fake is there too.

This module is imported first, so that the run is set aside before the fake loads round it.
"""

import gc

_NINTH_POOL_BYTES = 16_000  # more than the eighth on 64 bits, less than the ninth on 32
_SLACK = 2048
_kept = [None, None]  # the firmware's run, and a chain of plugs


def set_aside(size):
    _kept[0] = bytearray(size)


def open_a_large_name_pool():
    """MicroPython interns names in pools that double in size. With the fake's names the firmware
    would need the ninth, 28 KB in one piece, which on a board it does not."""
    for number in range(3000):
        if number % 16 == 0:
            gc.collect()
        before = gc.mem_alloc()
        hasattr(gc, f"_{number}")
        if gc.mem_alloc() - before > _NINTH_POOL_BYTES:
            return
    raise RuntimeError("this MicroPython interns names in another way")


def hand_over(size):
    """Plugs every hole that the fake has left, and frees the run."""
    for plug in (2048, 0):
        try:
            while True:
                _kept[1] = (_kept[1], bytearray(plug) if plug else None)
        except MemoryError:
            pass
    _kept[0] = None
    gc.collect()
    assert abs(gc.mem_free() - size) < _SLACK, gc.mem_free()
