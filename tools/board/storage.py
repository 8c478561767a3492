"""Reading and writing a board's files. The board must have scripts/files.py loaded."""

import base64
import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mpremote.transport import TransportExecError

from tools.board.connection import ON_BOARD, call
from tools.board.link import Link, refuse
from tools.board.scripts import install
from tools.board.scripts.install import HOME, INCOMING
from tools.common.errors import UserError

LAUNCHER = (ON_BOARD / "launcher.py").read_bytes().replace(b"\r\n", b"\n")
_CHUNK = 1536


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_launcher(data: bytes | None) -> bool:
    return install.is_launcher(data or b"", digest(LAUNCHER))


def game_files(board: Link) -> list[str]:
    """What the releases put in HOME, each folder after its contents."""
    if not call(board, "existing", [HOME]):
        return []
    names = ["", *call(board, "tree", HOME)]
    return install.game_files_among([f"{HOME}/{name}" for name in names])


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
        refuse(board, install.read_refusal(path, cause))


def base64_chunks(data: bytes) -> list[bytes]:
    """Each suits a board's heap. Base64 is shorter than mpremote's escapes."""
    return [base64.b64encode(data[at : at + _CHUNK]) for at in range(0, len(data), _CHUNK)]


def replace(board: Link, path: str, data: bytes) -> None:
    """Write a file so that a power cut leaves the old content or the new."""
    call(board, "make_folders", [HOME])
    board.exec(f"_file = open({INCOMING!r}, 'wb')")
    for chunk in base64_chunks(data):
        board.exec(f"_file.write(binascii.a2b_base64({chunk!r}))")
    board.exec("_file.close()")
    _verify(board, INCOMING, data)
    call(board, "os.rename", INCOMING, path)


def check_space(board: Link, contents: Iterable[bytes], folders: int) -> None:
    sizes = [len(data) for data in contents]
    refuse(board, install.space_refusal(call(board, "os.statvfs", "/"), sizes, folders))


def mount_game(board: Link, path: str) -> None:
    """Makes the packed game importable, as the launcher would, without starting it."""
    board.exec(LAUNCHER.partition(b'if __name__ == "__main__":')[0])
    call(board, "mount_game", path)


def _verify(board: Link, path: str, data: bytes) -> None:
    if call(board, "digest", path) != digest(data):
        raise UserError(install.DAMAGED)
