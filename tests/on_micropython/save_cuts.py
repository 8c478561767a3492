"""Cuts the power at every write and erase of every kind of save, on a real file system.

micropython save_cuts.py FIRMWARE littlefs|fat
"""

import os
import sys
from io import BytesIO

import vfs

from host_sim.portable.flash_chip import BLOCK_SIZE, ERASED, FlashChip
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator

FAT = sys.argv[2] == "fat"
FILE_SYSTEM = vfs.VfsFat if FAT else vfs.VfsLfs2


class Image(BytesIO):
    writes = None

    def write(self, data):
        if self.writes is not None:
            self.writes.append((self.seek(0, 1), bytes(data)))
        return super().write(data)


class LateCollector:
    """Stands in for gc. Collecting early at each of these many boots would take minutes."""

    def threshold(self, *_):
        return -1

    def collect(self):
        pass


def boot(contents):
    image = Image(contents)
    vfs.umount("/")
    vfs.mount(FILE_SYSTEM(FlashChip(image)), "/")
    os.chdir("/")
    return image, Simulator(NativeRuntime()).app.session


def remembered(session):
    game = session.game
    paused = game and (game.score, game.snakes[0].head, game.snakes[0].length)
    tables = [(name, session.scores.table(name)) for name in session.scores.names()]
    return session.settings, tables, session.scores.initials, paused


def change_a_setting(session):
    session.settings["furthest"] += 1
    session.keep_settings()


def fill_a_table(session):
    session.scores.enter("classic normal", 10 + 10 * session.settings["furthest"])


def sign(session):
    session.scores.sign("classic normal", 0, f"{session.settings['furthest']:03}")


def pause(session):
    session.new_game(session.mode, "normal", False)
    session.game.step()
    session.keep_paused()


def resume(session):
    session.forget_paused()


def clear(session):
    session.scores.clear()


def cut_everywhere(flash, action):
    old = remembered(boot(flash)[1])
    image, session = boot(flash)
    image.writes = []
    action(session)
    done = image.getvalue()
    new = remembered(boot(done)[1])
    assert new != old, action
    cuts = 0
    partial = bytearray(flash)
    for position, data in image.writes:
        # FAT cannot survive a sector that is torn in two, whatever the firmware does.
        for length in (len(data),) if FAT else (len(data) // 2, len(data)):
            partial[position : position + length] = data[:length]
            image_after, survivor = boot(bytes(partial))
            assert remembered(survivor) in (old, new), (action, cuts)
            change_a_setting(survivor)
            assert boot(image_after.getvalue())[1].settings == survivor.settings
            cuts += 1
    print("cuts", action.__name__, cuts)
    return done


def fill_the_flash(flash):
    old = remembered(boot(flash)[1])
    image, session = boot(flash)
    for size in (BLOCK_SIZE, 200):
        try:
            for number in range(999):
                with open(f"/filler{size}-{number}", "wb") as file:
                    file.write(bytes(size))
        except OSError:
            pass
    session.new_game(session.mode, "normal", False)
    session.keep_paused()
    assert session.flash.untold
    assert remembered(boot(image.getvalue())[1]) == old
    print("cuts full 1")


def main():
    blank = Image(ERASED * (64 * BLOCK_SIZE))
    FILE_SYSTEM.mkfs(FlashChip(blank))
    vfs.mount(vfs.VfsPosix(sys.argv[1]), "/game")
    sys.path[:] = ["/game"]
    sys.modules["gc"] = LateCollector()
    flash = blank.getvalue()
    for action in (change_a_setting, fill_a_table, sign, pause, resume) * 3 + (clear,):
        flash = cut_everywhere(flash, action)
    fill_the_flash(flash)


main()
