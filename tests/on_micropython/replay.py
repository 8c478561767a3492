"""Plays a script and prints every change of light and sound. It runs on any Python.

As a program: micropython replay.py FIRMWARE BOARD_ROOT SCRIPT SEED MS FIRST_TICK [locked] [MODE]
With a MODE the autopilot plays it, and lets go for the last six seconds.
"""

import binascii
import json
import sys

from host_sim.portable.formats.script import parse_script
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import V1
from host_sim.portable.simulator import Simulator

IN_PLAY = ("play", "countdown", "round")


def trace(runtime, script, seed, ms, first_tick, locked=False, wiring=V1, mode=""):
    sim = Simulator(runtime, seed, Board(wiring, first_tick=first_tick))
    sim.schedule(parse_script(script, "script"))
    if locked:
        lock_heap_in_play(sim)
    lines = []
    last = None
    if mode:
        sim.app.start(mode, True)
    while sim.now < ms:
        if mode and sim.app.match and sim.now == ms - 6000:
            sim.app.match.pilots.clear()
        sim.run(20)
        seen = (sim.state, sim.board.tone, binascii.crc32(sim.board.frame()))
        if seen != last:
            lines.append(f"{sim.now} {seen[0]} {seen[1]} {seen[2]}")
            last = seen
    return lines


def lock_heap_in_play(sim):
    """An allocation then raises MemoryError, which stops the firmware and shows in the trace."""
    import micropython

    tick = sim.app.tick

    def locked_tick():
        if sim.app.scene_name not in IN_PLAY:
            return tick()
        micropython.heap_lock()
        try:
            return tick()
        finally:
            micropython.heap_unlock()

    def change_scene(request):
        """Play ends here, unless the next scene is also one of play."""
        if request in IN_PLAY or sim.app.scene_name not in IN_PLAY:
            return plain_change(request)
        micropython.heap_unlock()
        plain_change(request)
        return micropython.heap_lock()

    plain_change = sim.app._change_scene
    sim.app._change_scene = change_scene
    sim.app.tick = locked_tick


def mount_board(firmware, root):
    """Makes a folder the board's /, so that the firmware cannot write anywhere else."""
    import vfs

    game, files = vfs.VfsPosix(firmware), vfs.VfsPosix(root)
    vfs.umount("/")
    vfs.mount(files, "/")
    vfs.mount(game, "/game")
    sys.path[:] = ["/game"]


def main(firmware, root, script, seed, ms, first_tick, locked="", mode=""):
    from host_sim.portable.native_runtime import NativeRuntime

    with open(script) as file:
        text = file.read()
    with open(root + "/wiring.json") as file:
        wiring = json.load(file)
    mount_board(firmware, root)
    for line in trace(
        NativeRuntime(), text, int(seed), int(ms), int(first_tick), locked, wiring, mode
    ):
        print(line)


if __name__ == "__main__":
    main(*sys.argv[1:])
