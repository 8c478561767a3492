"""Plays 300 games into the wall, and prints the heap in use after the 10th and the last."""

import gc

from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator

sim = Simulator(NativeRuntime())
used = [0] * 300
for game in range(300):
    sim.send("press", "a")
    sim.run(40)
    assert sim.state == "play"
    sim.send("release", "a")
    for _ in range(20):
        sim.board.clock.stall(200)
        sim.run(4)
    assert sim.state == "gameover"
    gc.collect()
    used[game] = gc.mem_alloc()
# The collector is conservative, so a stale pointer can keep garbage for a while.
print(max(used[5:15]), min(used[-10:]))
