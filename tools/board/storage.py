"""Reading and writing a board's files. The board must have on_board/files.py loaded."""

import hashlib
import math
from collections.abc import Iterable

from mpremote.transport_serial import SerialTransport

from tools.board.connection import ON_BOARD, call
from tools.errors import UserError

HOME = "/matrixdeck-snake"  # launcher.py names it too.
INCOMING = f"{HOME}/incoming"
LAUNCHER = (ON_BOARD / "launcher.py").read_bytes()
CHUNK = 1024
DAMAGED = "A file was damaged on its way. Try again, or with another cable."
_SPARE_BLOCKS = 3  # littlefs needs room to rewrite a folder.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read(board: SerialTransport, path: str) -> bytes | None:
    """The file's content, verified, since it may be about to become the only copy."""
    # Not mpremote's fs_exists, which takes a fault on the line for a missing file.
    try:
        data = bytes(board.fs_readfile(path, CHUNK))
    except FileNotFoundError:
        return None
    _verify(board, path, data)
    return data


def replace(board: SerialTransport, path: str, data: bytes) -> None:
    """Write a file so that a cut leaves the old content or the new."""
    call(board, "make_folders", [HOME])
    board.fs_writefile(INCOMING, data, CHUNK)
    _verify(board, INCOMING, data)
    call(board, "os.rename", INCOMING, path)


def check_space(board: SerialTransport, contents: Iterable[bytes], folders: int) -> None:
    block, _, _, free, *_ = call(board, "os.statvfs", "/")
    needed = sum(math.ceil(len(data) / block) for data in contents)
    needed += 2 * folders + _SPARE_BLOCKS  # A littlefs folder is a pair of blocks.
    if needed > free:
        raise UserError(
            f"The files need {needed * block // 1024} KB and the board has {free * block // 1024} "
            f"KB free. Make room: `mpremote connect {board.device_name} tree -h` lists its files."
        )


def _verify(board: SerialTransport, path: str, data: bytes) -> None:
    if call(board, "digest", path) != digest(data):
        raise UserError(DAMAGED)
