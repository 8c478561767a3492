"""The flashed board's /lib/deck.py, through which the owner's programs import `deck`."""

from tools.board import storage
from tools.board.connection import ON_BOARD, call
from tools.board.link import Link

PATH = "/lib/deck.py"
SOURCE = (ON_BOARD / "lib_deck.py").read_bytes().replace(b"\r\n", b"\n")
# When you edit scripts/lib_deck.py, add the released one's SHA-256.
DIGESTS = (
    storage.digest(SOURCE),
    "bba78b7094251586679eee78a61e7c983e991f461b6cda651d0030255033d096",  # 1.1.0
)
_NAMES = ("deck", "deck.py", "deck.mpy")  # in the order that import tries them


def install(board: Link) -> None:
    """Never replaces or hides a file of the owner's. Writes the launcher's copy first."""
    others = conflicts(board)
    if others:
        print(f"{others[0]} is left alone, so your own programs cannot import the flashed deck.")
    if any(path.startswith("/lib") for path in others):
        remove(board)
        return
    if _digest(board, storage.LAUNCHER_COPY) != storage.digest(storage.LAUNCHER):
        storage.replace(board, storage.LAUNCHER_COPY, storage.LAUNCHER)
    if _digest(board, PATH) != storage.digest(SOURCE):
        call(board, "make_folders", ["/lib"])
        storage.replace(board, PATH, SOURCE)


def remove(board: Link) -> None:
    """One that the owner has edited is theirs, and stays."""
    if not is_installed(board):
        return
    call(board, "remove", PATH)
    if not call(board, "names", "/lib"):
        call(board, "remove", "/lib")


def is_installed(board: Link) -> bool:
    return _digest(board, PATH) in DIGESTS


def conflicts(board: Link) -> list[str]:
    """The owner's files that `import deck` could find, or that leave no place for ours."""
    paths = [f"{folder}/{name}" for folder in ("", "/lib") for name in _NAMES]
    found = call(board, "existing", ["/lib", *paths])
    if "/lib" in found and call(board, "is_folder", "/lib"):
        found.remove("/lib")
    return [path for path in found if path != PATH or not is_installed(board)]


def _digest(board: Link, path: str) -> str | None:
    if not call(board, "existing", [path]) or call(board, "is_folder", path):
        return None
    return str(call(board, "digest", path))
