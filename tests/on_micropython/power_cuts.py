"""Run on a virtual board: records the writes to its flash, then replays every possible cut."""

import os
import sys
from io import BytesIO

import vfs

# Already loaded by the virtual board, whose own path to it is gone.
FlashChip = sys.modules["host_sim.virtual_board.flash_chip"].FlashChip


class RecordedImage:
    def __init__(self, path):
        self._file = vfs.VfsPosix().open(path, "r+b")
        self.before = self._file.read()
        self.writes = []
        self.seek, self.readinto = self._file.seek, self._file.readinto

    def write(self, data):
        self.writes.append((self._file.tell(), bytes(data)))
        self._file.write(data)


def record(path):
    image = RecordedImage(path)
    vfs.umount("/")
    vfs.mount(vfs.VfsLfs2(FlashChip(image)), "/")
    os.chdir("/")
    return image


def contents(volume, folder=""):
    found = []
    for name, kind, *_ in volume.ilistdir(folder or "/"):
        path = folder + "/" + name
        if kind == 0x4000:
            found += [path] + contents(volume, path)
        else:
            with volume.open(path, "rb") as file:
                found.append((path, file.read()))
    return found


def save_cuts(image, folder):
    """Saves the last image of each run of cuts that leave the same files. Returns the cuts made."""
    flash, states = BytesIO(image.before), []
    for position, data in image.writes:
        for length in len(data) // 2, len(data):
            flash.seek(position)
            flash.write(data[:length])
            state = contents(vfs.VfsLfs2(FlashChip(flash)))
            if state not in states:
                states.append(state)
            with vfs.VfsPosix().open(f"{folder}/{states.index(state):03}.cut", "wb") as file:
                flash.seek(0)
                while block := flash.read(4096):
                    file.write(block)
    return 2 * len(image.writes)
