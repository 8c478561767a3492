"""Reading and writing a board's files. The board must have scripts/files.py loaded."""

import base64
import hashlib
import math
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from mpremote.transport import TransportExecError

from host_sim.cpython.filesystem import FIRMWARE
from tools.board.connection import ON_BOARD, call
from tools.board.link import Link
from tools.common.errors import UserError

HOME = "/matrixdeck-snake"  # launcher.py names it too.
GAME = f"{HOME}/game.pack"
LAUNCHER_COPY = f"{HOME}/launcher.py"  # /lib/deck.py runs it; /main.py may be the owner's.
OWNERS_MAIN = f"{HOME}/owners-main.py"  # where flash keeps the main.py that it replaces
# After a power cut in a rename to another folder, littlefs hides the names that sort after the old
# one, until its next write. So this name sorts last.
INCOMING = f"{HOME}/upload"
LAUNCHER = (ON_BOARD / "launcher.py").read_bytes().replace(b"\r\n", b"\n")
# When you edit launcher.py, add the released one's SHA-256, or flash takes it for the owner's.
_RELEASED_LAUNCHERS = (
    "8e2dd944599e53b243a063d8f59ee2de6dd4235b4749ba33d9b2fdea5738a3e1",  # 1.0.0
    "8a8e67d615ba5653a4101826ca199f7374478d18d807daa1c2923adcc3551e9c",  # 1.1.0
    "0b531467009f101636e82c9913221df98d2121c480a26ac7dea0d0a209273291",  # 1.2.0
)
_CHUNK = 1536
_SPARE_BLOCKS = 3  # littlefs needs room to rewrite a folder.


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_launcher(data: bytes | None) -> bool:
    """Whether a main.py is one that flash wrote, unedited. A checkout may have other line ends."""
    text = (data or b"").replace(b"\r\n", b"\n")
    return text == LAUNCHER or digest(text) in _RELEASED_LAUNCHERS


def is_game_file(path: str) -> bool:
    """Whether a release writes this path in HOME. A folder's path ends in a slash."""
    # 1.0.0 uploaded to `incoming`, and kept each game's files in `staging` or a numbered folder.
    if in_copy := re.fullmatch(rf"{HOME}/(?:\d+|staging)/(.*)", path):
        return in_copy[1].replace(".mpy", ".py") in _paths_of_first_release()
    return path in (f"{HOME}/", GAME, LAUNCHER_COPY, INCOMING, f"{HOME}/incoming")


@cache
def _paths_of_first_release() -> set[str]:
    with zipfile.ZipFile(FIRMWARE.parent / "host_sim/recording/releases/1.0.0.zip") as archive:
        paths = {name.removeprefix("firmware/") for name in archive.namelist()}
    return paths | {path[: path.rfind("/") + 1] for path in paths}  # and their folders


def game_files(board: Link) -> list[str]:
    """What the releases put in HOME, each folder after its contents.

    A folder that holds something of the owner's is left out.
    """
    if not call(board, "existing", [HOME]):
        return []
    paths = [f"{HOME}/{name}" for name in ["", *call(board, "tree", HOME)]]
    owners = [path for path in paths if not is_game_file(path)]
    return [
        path
        for path in reversed(paths)
        if path not in owners
        and not (path.endswith("/") and any(other.startswith(path) for other in owners))
    ]


def read(board: Link, path: str) -> bytes | None:
    """The file's content, or None if the board says that there is no such file."""
    # Not mpremote's fs_exists, which takes a fault on the line for a missing file.
    with _reading(board, path):
        found = call(board, "existing", [path])
    return read_existing(board, path) if found else None


def read_existing(board: Link, path: str) -> bytes:
    """The file's content, verified, since it may be about to become the only copy."""
    data = b""
    with _reading(board, path):
        board.exec(f"_file = open({path!r}, 'rb')")
        while chunk := call(board, "_file.read", _CHUNK // 3):
            data += chunk
        board.exec("_file.close()")
    _verify(board, path, data)
    return data


@contextmanager
def _reading(board: Link, path: str) -> Iterator[None]:
    try:
        yield
    except TransportExecError as error:
        cause = error.error_output.strip().rpartition("\n")[2]
        if not cause.startswith("OSError"):
            raise
        raise UserError(
            f"The board cannot read its {path} ({cause}). Run the command again. If that fails "
            f"too, give the file up: `mpremote connect {board.device_name} rm :{path}`."
        ) from error


def send(board: Link, data: bytes, progress: Callable[[int, int], None] | None = None) -> None:
    """Writes INCOMING, and verifies it. Base64 is shorter than mpremote's escapes."""
    call(board, "make_folders", [HOME])
    board.exec(f"_file = open({INCOMING!r}, 'wb')")
    for at in range(0, len(data), _CHUNK):
        text = base64.b64encode(data[at : at + _CHUNK])
        board.exec(f"_file.write(binascii.a2b_base64({text!r}))")
        if progress:
            progress(min(at + _CHUNK, len(data)), len(data))
    board.exec("_file.close()")
    _verify(board, INCOMING, data)


def replace(board: Link, path: str, data: bytes) -> None:
    """Write a file so that a power cut leaves the old content or the new."""
    send(board, data)
    call(board, "os.rename", INCOMING, path)


def check_space(board: Link, contents: Iterable[bytes], folders: int) -> None:
    block, _, _, free, *_ = call(board, "os.statvfs", "/")
    needed = sum(math.ceil(len(data) / block) for data in contents)
    needed += 2 * folders + _SPARE_BLOCKS  # A littlefs folder is a pair of blocks.
    if needed > free:
        raise UserError(
            f"The files need {needed * block // 1024} KB and the board has {free * block // 1024} "
            f"KB free. Make room: `mpremote connect {board.device_name} tree -h` lists its files."
        )


def mount_game(board: Link, path: str) -> None:
    """Makes the packed game importable, as the launcher would, without starting it."""
    board.exec(LAUNCHER.partition(b'if __name__ == "__main__":')[0])
    call(board, "mount_game", path)


def _verify(board: Link, path: str, data: bytes) -> None:
    if call(board, "digest", path) != digest(data):
        raise UserError("A file was damaged on its way, and was not used. Run the command again.")
