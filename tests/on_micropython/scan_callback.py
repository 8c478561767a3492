"""Prints when an interrupt that is pending during a scan is served: scan_callback.py FIRMWARE ROOT

A scheduled function stands in for Ctrl-C, which this port raises from the signal handler. On an
ESP32 one check in the VM serves both (pending_exception_check, in py/vm.c).
"""

import sys

import micropython

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.hardware.wiring import S3
from host_sim.portable.native_runtime import NativeRuntime
from tests.on_micropython.replay import mount_board

mount_board(*sys.argv[1:])
modules = fake_modules(Board(S3), 0)
machine = modules["machine"]
callbacks, events = [], []
machine.Timer.init = lambda _timer, freq, callback: callbacks.append(callback)
deck = NativeRuntime().boot(modules)("deck").Deck()
deck.canvas.fill(1)
deck.show()

# On a board these are C, which serves nothing. The fakes have branches.
machine.Pin.value = lambda _pin, _level: events.append("latch")
machine.SPI.write = lambda _spi, _row: events.append("row")
scans = [[] for _ in range(16)]
for events in scans:
    micropython.schedule(events.append, "interrupt")
    callbacks[0](None)
    events.append("returned")
    while "interrupt" not in events:
        pass
    print(*events)
