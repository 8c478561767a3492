"""Prints the interned names and the live heap at the title, and after each step.

weigh_steps.py FIRMWARE ROOT STEP...
A step is a mode to start, a module to import, or "title".
It is for the WebAssembly build, whose collector finds no stale pointers on a stack.
"""

import gc
import json
import sys

import micropython

from host_sim.portable.hardware.board import Board
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator
from tests.on_micropython.replay import mount_board


def take(sim, step):
    if step == "title":
        sim.app._change_scene(step)
    elif "." in step:
        __import__(step)
    else:
        sim.app.start(step)
    sim.run(40)


def weigh(firmware, root, *steps):
    with open(root + "/wiring.json") as file:
        board = Board(json.load(file))
    mount_board(firmware, root)
    sim = Simulator(NativeRuntime(), 1, board)
    for step in ("title",) + steps:
        take(sim, step)
        gc.collect()
        yield
        used = gc.mem_alloc()
        micropython.qstr_info()
        print("heap", used, sim.state)


slices = weigh(*sys.argv[1:])
