"""Prints the firmware's live heap in a game, without the fake's: firmware_heap.py FIRMWARE ROOT"""

import gc
import sys

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator
from host_sim.trial.heap import open_a_large_name_pool
from tests.on_micropython.replay import mount_board


def measure():
    mount_board(*sys.argv[1:])
    open_a_large_name_pool()
    board = Board()
    modules = fake_modules(board, 0)
    gc.collect()
    yield
    fake = gc.mem_alloc()
    modules.clear()  # the simulator makes its own
    sim = Simulator(NativeRuntime(), 0, board)
    sim.app.start("classic")
    sim.run(500)
    gc.collect()
    yield
    print(gc.mem_alloc() - fake)


slices = measure()
if sys.platform != "webassembly":
    list(slices)
