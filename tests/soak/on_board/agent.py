"""The soak's end inside MicroPython: a simulated board up to its next reset, through a pipe.

It shares the capped heap with the firmware, so it only obeys and reports. A report is a line that
starts with @; any other line is the firmware's console. tests/soak/handheld.py is the other end.
"""

import gc
import json
import os
import sys
from array import array

import vfs

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator
from host_sim.trial import heap
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED, FlashChip
from tests.soak.on_board import protocol

_ERASE = 6
_ERASE_MS = 45
_BLANK = ERASED * BLOCK_SIZE
say = sys.stdout.write


class FragileFlash(FlashChip):
    writes_to_cut = 0  # the write at which this reaches 0 is torn

    def __init__(self, image, clock):
        super().__init__(image)
        self._clock = clock

    def writeblocks(self, block, data, offset=0):
        self.writes_to_cut -= 1
        if self.writes_to_cut == 0:
            super().writeblocks(block, memoryview(data)[: len(data) // 2], offset)
            say("@cut\n")
            sys.stdin.read()  # until it is killed: an exception would let `with` close the file
        super().writeblocks(block, data, offset)

    def ioctl(self, operation, block):
        if operation != _ERASE:
            return super().ioctl(operation, block)
        self.writeblocks(block, _BLANK)
        self._clock.stall(_ERASE_MS)
        return 0


class OneBoot(Simulator):
    """It stops at a reset. Only a new process has a heap as fresh as a board's is then."""

    def _boot_again(self):
        raise SystemExit


def report_scene(sim, name, initials=""):
    if not sim.app:
        say(f"@scene {name} - - 0 0 0 -\n")
        return
    app, match = sim.app, sim.app.match
    played = "- - 0 0 0"
    if match:
        game = match.game
        played = (
            f"{game.mode.name} {game.difficulty.name} {game.score} {match.humans} {match.level}"
        )
    say(f"@scene {name} {played} {initials or app.store.scores.initials}\n")


def report_scene_changes(sim):
    """The end of play and a signature are reported beforehand too: a cut may tear their save."""
    app = sim.app
    change_scene = app._change_scene

    def watched_change(request):
        before = app.scene_name
        if before == "play":
            report_scene(sim, "to_" + (request.__name__ if callable(request) else str(request)))
        elif before == "initials" and request:
            letters = "".join(app._scene._letters).replace(" ", "")
            report_scene(sim, "to_sign", letters or protocol.NO_INITIALS)
        change_scene(request)
        if app.scene_name != before or before == "play":
            report_scene(sim, app.scene_name)

    app._change_scene = watched_change


def report_field(match):
    game = match.game
    field, first, last = game.field, game.snakes[0], game.snakes[-1]
    snakes = f"{first.head} {first.heading} {last.head} {last.heading}"
    say(f"@field {field.size} {field.width} {int(field.wraps)} {match.move_due_ms} {snakes}\n")
    sys.stdout.buffer.write(field.cells)


def hold(board, command):
    board.tilt(command[2], command[3])
    board.tilt(command[4], command[5], 1)
    for bit in range(len(protocol.BUTTONS)):
        board.set_button(protocol.BUTTONS[bit], command[6] >> bit & 1)


def obey(sim, flash, command):
    verb, amount = command[0], command[1]
    if verb == protocol.RUN:
        hold(sim.board, command)
        sim.run(amount)
        if sim.error:
            raise sim.error
        if sim.state == "play":
            report_field(sim.app.match)
    elif verb == protocol.STALL:
        sim.board.clock.stall(amount)
    elif verb == protocol.CUT_AT_WRITE:
        flash.writes_to_cut = amount
    elif verb == protocol.SETTINGS:
        say(f"@value {json.dumps(sim.app.store.settings)}\n")
    elif verb == protocol.TABLES:
        say("@value ")
        scores = sim.app.store.scores
        json.dump({name: scores.table(name) for name in scores.names()}, sys.stdout)
        say("\n")
    elif verb == protocol.FREE_HEAP:
        gc.collect()
        say(f"@value {gc.mem_free()}\n")
    elif verb == protocol.NOTICE:
        say(f"@value {json.dumps(sim.app._scene.lines)}\n")
    elif verb == protocol.PAGE:
        say(f"@value {sim.app._scene.page}\n")
    elif verb == protocol.GAME_SAVE:
        say(f"@value {json.dumps(sim.deck.load())}\n")
    elif verb == protocol.HIDE_GAMES:
        os.rename("/games", "/hidden")
    elif verb == protocol.FILES:
        say(f"@value {json.dumps(os.listdir('/'))}\n")


def main(heap_cap, image, seed, first_tick, kept):
    """`kept` is what the last process reported at its reset, or "" after a power-on."""
    with open(image + ".wiring") as wiring:
        board = Board(json.load(wiring), first_tick=int(first_tick))
    flash = FragileFlash(open(image, "r+b"), board.clock)  # noqa: SIM115
    command = array("i", [0] * protocol.COMMAND_INTS)
    if kept:
        note, flash.writes_to_cut, last_command = json.loads(kept)
        board.rtc_memory = bytes.fromhex(note)
        hold(board, last_command)
    heap.open_a_large_name_pool()
    modules = fake_modules(board, 0)
    heap.hand_over(int(heap_cap))
    modules.clear()  # leaves room for those that the simulator makes
    gc.collect()
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(flash), "/")
    os.chdir("/")
    sys.path[:] = [""]
    sim = OneBoot(NativeRuntime(), int(seed), board)
    if sim.app:
        report_scene_changes(sim)
    report_scene(sim, sim.state)
    while True:
        say(f"@ready {sim.now} {int(board.asleep)}\n")
        if not sys.stdin.buffer.readinto(command):
            return
        try:
            obey(sim, flash, command)
        except SystemExit:
            kept = json.dumps([board.rtc_memory.hex(), flash.writes_to_cut, list(command)])
            say(f"@reset {sim.now} {kept}\n")
            return
