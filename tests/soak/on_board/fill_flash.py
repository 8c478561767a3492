"""Formats a flash image as littlefs and copies folders in: fill_flash.py IMAGE FOLDER..."""

import sys

import vfs

from host_sim.trial.flash import copy_folder
from host_sim.virtual_board.flash_chip import FlashChip

with open(sys.argv[1], "r+b") as image:
    vfs.VfsLfs2.mkfs(FlashChip(image))
    for folder in sys.argv[2:]:
        copy_folder(folder, vfs.VfsLfs2(FlashChip(image)))
