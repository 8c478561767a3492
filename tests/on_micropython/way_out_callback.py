"""Prints when an interrupt that is pending in WayOut's callback is served. See scan_callback.py.

As a program: way_out_callback.py FIRMWARE ROOT
"""

import sys

import micropython

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime
from tests.on_micropython.replay import mount_board

mount_board(*sys.argv[1:])
modules = fake_modules(Board(), 0)
machine = modules["machine"]
callbacks = []
machine.Timer.init = lambda _timer, freq, callback: callbacks.append(callback)

# On a board these are C, which serves nothing. The fakes have branches.
inputs = {"pin": 1, "axis": 2048}
machine.Pin.value = lambda *_: inputs["pin"]
machine.ADC.read = lambda _adc: inputs["axis"]

load = NativeRuntime().boot(modules)
deck = load("deck").Deck()
load("deck.way_out").WayOut(deck, b"")
for inputs["pin"] in (0, 1):
    for inputs["axis"] in (0, 2048, 4095):
        events = []
        micropython.schedule(events.append, "interrupt")
        callbacks[-1](None)
        events.append("returned")
        while "interrupt" not in events:
            pass
        print(*events)
