"""Formats a flash image as littlefs and copies folders in: fill_flash.py IMAGE FOLDER..."""

import os
import sys

import vfs

from host_sim.virtual_board.flash_chip import FlashChip

_FOLDER = 0x4000


def copy(source, files, target):
    for entry in sorted(os.ilistdir(source)):
        name = "/" + entry[0]
        if entry[1] == _FOLDER:
            if entry[0] not in [made[0] for made in files.ilistdir(target + "/")]:
                files.mkdir(target + name)
            copy(source + name, files, target + name)
        else:
            with open(source + name, "rb") as old, files.open(target + name, "wb") as new:
                new.write(old.read())


with open(sys.argv[1], "r+b") as image:
    vfs.VfsLfs2.mkfs(FlashChip(image))
    for folder in sys.argv[2:]:
        copy(folder, vfs.VfsLfs2(FlashChip(image)), "")
