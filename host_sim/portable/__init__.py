"""The simulator's core, in the subset that CPython and MicroPython share.

Whatever the firmware reaches during play allocates nothing, even on a 32-bit build, so that
`micropython.heap_lock()` tests the firmware and not the fake.
"""
