"""File operations that the PC calls. This is sent to RAM, never stored."""

import binascii
import errno
import hashlib
import os

import machine

_FOLDER = 0x4000
_CHUNK = 512
_ENOTDIR = 20


def board_id() -> str:
    """Tells boards apart. It is a hash, since unique_id() is the address that Wi-Fi uses."""
    return binascii.hexlify(hashlib.sha256(machine.unique_id()).digest()[:6]).decode()


def names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError as error:
        if error.errno != errno.ENOENT:  # An unreadable folder must not pass for an empty one.
            raise
        return []


def is_folder(path: str) -> bool:
    return bool(os.stat(path)[0] & _FOLDER)


def existing(paths: list[str]) -> list[str]:
    found = []
    for path in paths:
        try:
            os.stat(path)
            found.append(path)
        except OSError as error:
            if error.errno not in (errno.ENOENT, _ENOTDIR):
                raise
    return found


def digest(path: str) -> str:
    sha256 = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(_CHUNK):
            sha256.update(chunk)
    return binascii.hexlify(sha256.digest()).decode()


def tree(folder: str) -> list[str]:
    """Everything beneath the folder, by relative path. The paths of folders end in a slash."""
    found = []
    for name in names(folder or "/"):
        path = folder + "/" + name
        if not is_folder(path):
            found.append(name)
        elif folder or not _is_mounted(path):
            found.append(name + "/")
            found.extend(name + "/" + inner for inner in tree(path))
    return found


def _is_mounted(folder: str) -> bool:
    """Whether it is another file system, such as a memory card or the packed game."""
    try:
        return os.statvfs(folder) != os.statvfs("/")
    except AttributeError:  # Release 1.1.0's packed game has no statvfs.
        return True


def make_folders(folders: list[str]) -> None:
    for folder in folders:
        if not existing([folder]):
            os.mkdir(folder)


def remove(path: str) -> None:
    if is_folder(path):
        for name in names(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)
