"""Plays 300 games into the wall, and prints the heap in use after the 100th and the last."""

import gc
import sys

from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator
from tests.on_micropython.replay import mount_board

mount_board(*sys.argv[1:])
sim = Simulator(NativeRuntime())
used = [0] * 300
for game in range(300):
    sim.app.store.scores.clear()
    while sim.state != "play":
        for _ in range(8):  # a new screen ignores keys for a moment
            sim.board.clock.stall(200)
            sim.run(4)
        sim.send("press", "a")
        sim.run(20)
        sim.send("release", "a")
        sim.run(30)
    for _ in range(20):
        sim.board.clock.stall(200)
        sim.run(4)
    assert sim.state == "gameover"
    gc.collect()
    used[game] = gc.mem_alloc()
# The collector is conservative, so a stale pointer can keep garbage for a while.
print(max(used[100:110]), min(used[-10:]))
