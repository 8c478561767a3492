"""File operations that the PC calls on the board. They are sent to its RAM and never stored."""

import binascii
import hashlib
import os

_FOLDER = 0x4000
_CHUNK = 512


def names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def is_folder(path: str) -> bool:
    return bool(os.stat(path)[0] & _FOLDER)


def digests(folder: str, prefix: str = "") -> dict[str, str]:
    """The SHA-256 of every file beneath the folder, by relative path."""
    found = {}
    for name in names(folder):
        path = folder + "/" + name
        if is_folder(path):
            found.update(digests(path, prefix + name + "/"))
            continue
        digest = hashlib.sha256()
        with open(path, "rb") as file:
            while chunk := file.read(_CHUNK):
                digest.update(chunk)
        found[prefix + name] = binascii.hexlify(digest.digest()).decode()
    return found


def make_folders(folders: list[str]) -> None:
    for folder in folders:
        try:
            os.stat(folder)
        except OSError:
            os.mkdir(folder)


def copy(source: str, target: str) -> None:
    with open(source, "rb") as reader, open(target, "wb") as writer:
        while chunk := reader.read(_CHUNK):
            writer.write(chunk)


def remove(path: str) -> None:
    if is_folder(path):
        for name in names(path):
            remove(path + "/" + name)
        os.rmdir(path)
    else:
        os.remove(path)
