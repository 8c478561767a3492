"""Cuts the power at every write and erase of every kind of save, on a real file system.

micropython save_cuts.py FIRMWARE littlefs|fat
"""

import os
import sys
from io import BytesIO

import vfs

from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.simulator import Simulator
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED, FlashChip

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
    return image, Simulator(NativeRuntime()).app


def remembered(app):
    game, scores = app.match and app.match.game, app.store.scores
    paused = game and (game.score, game.snakes[0].head, game.snakes[0].length)
    tables = [(name, scores.table(name)) for name in scores.names()]
    return app.store.settings, tables, scores.initials, paused, app.session.deck.load()


def change_a_setting(app):
    app.store.settings["furthest"] += 1
    app.pause()


def fill_a_table(app):
    app.store.enter_score("classic normal", 10 + 10 * app.store.settings["furthest"])
    app.pause()


def sign(app):
    score = app.store.scores.table("classic normal")[0][0] + 10
    app.store.enter_score("classic normal", score)
    app.store.sign_score("classic normal", score, f"{app.store.settings['furthest']:03}")
    app.store.save()


def pause(app):
    app.start("classic")
    app.match.game.step()
    app.match.game.score = 15
    app.pause()


def resume(app):
    app.store.forget_paused()
    app.store.save()


def give_up(app):
    app.store.end_match(app.match)
    app.store.save()


def clear(app):
    app.store.clear_scores()
    app.store.save()


def save_own_game(app):
    runs = app.session.deck.load().get("runs", 0) + 1
    app.session.deck.save({"runs": runs, "map": "#" * 600 * (runs - 1)})


def cut_everywhere(flash, action):
    old = remembered(boot(flash)[1])
    image, app = boot(flash)
    image.writes = []
    action(app)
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
            if action is save_own_game:
                save_own_game(survivor)
                assert boot(image_after.getvalue())[1].session.deck.load()["runs"] > old[-1].get(
                    "runs", 0
                )
            assert boot(image_after.getvalue())[1].store.settings == survivor.store.settings
            cuts += 1
    print("cuts", action.__name__, cuts)
    return done


def fill_the_flash(flash):
    old = remembered(boot(flash)[1])
    image, app = boot(flash)
    for size in (BLOCK_SIZE, 200):
        try:
            for number in range(999):
                with open(f"/filler{size}-{number}", "wb") as file:
                    file.write(bytes(size))
        except OSError:
            pass
    pause(app)
    assert app.scene_name == "not_saved"
    assert remembered(boot(image.getvalue())[1]) == old
    print("cuts full 1")


def main():
    blank = Image(ERASED * (64 * BLOCK_SIZE))
    FILE_SYSTEM.mkfs(FlashChip(blank))
    vfs.mount(vfs.VfsPosix(sys.argv[1]), "/game")
    sys.path[:] = ["/game"]
    sys.modules["gc"] = LateCollector()
    flash = blank.getvalue()
    for action in (change_a_setting, fill_a_table, sign, pause, resume) * 2 + (
        pause,
        give_up,
        clear,
        save_own_game,
        save_own_game,
        save_own_game,
    ):
        flash = cut_everywhere(flash, action)
    fill_the_flash(flash)


main()
