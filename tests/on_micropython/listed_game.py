"""Starts and leaves a game of two files, three times. Prints what each start found."""

import os
import sys

from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator
from tests.on_micropython.replay import mount_board

mount_board(*sys.argv[1:])
os.mkdir("/games")
os.mkdir("/games/mine")
with open("/games/mine/main.py", "w") as file:
    file.write("import helper\nhelper.starts += 1\nprint(helper.starts)\ndef update(deck): pass")
with open("/games/mine/helper.py", "w") as file:
    file.write("starts = 0")

path = sys.path[:]
sim = Simulator(NativeRuntime())


def hold(a: bool, y: int, ms: int) -> None:
    sim.send("press" if a else "release", "a")
    sim.send("stick", 0, y)
    sim.run(ms)
    sim.send("release", "a")
    sim.send("stick", 0, 0)
    sim.run(600)


sim.run(600)
hold(False, -100, 50)
for _ in range(3):
    hold(True, 0, 50)
    assert (sim.state, os.getcwd()) == ("own_game", "/games/mine")
    hold(True, 100, 2200)
    assert (sim.state, sys.path) == ("own_levels", path)
