"""The flashed board's /lib/deck.py, through which the owner's programs import `deck`."""

from tools.board import storage
from tools.board.connection import ON_BOARD, call
from tools.board.link import Link
from tools.board.scripts.install import LIB_DECK, is_lib_deck, other_decks

SOURCE = (ON_BOARD / "lib_deck.py").read_bytes().replace(b"\r\n", b"\n")
DIGEST = storage.digest(SOURCE)


def is_installed(board: Link) -> bool:
    return _is_file(board, LIB_DECK) and is_lib_deck(call(board, "digest", LIB_DECK), DIGEST)


def conflicts(board: Link) -> list[str]:
    """The owner's files that `import deck` could find, or that leave no place for ours."""
    return other_decks(
        is_installed(board), _is_file(board, "/lib"), lambda path: _exists(board, path)
    )


def _is_file(board: Link, path: str) -> bool:
    return _exists(board, path) and not call(board, "is_folder", path)


def _exists(board: Link, path: str) -> bool:
    return bool(call(board, "existing", [path]))
