"""scripts/addons.py, on a virtual board."""

import base64
from contextlib import contextmanager

import pytest

from tests.support.board_files import files_on, put
from tools.board.connection import ON_BOARD, call, connect
from tools.board.storage import digest

FILE = {"pong.py": b"file"}
FOLDER = {"pong/main.py": b"main", "pong/art/ball.bin": b"ball"}


@contextmanager
def rules_on(board):
    board.reset()
    with connect(board.port) as link:
        link.execfile(ON_BOARD / "addons.py")
        yield link


def digests(files, prefix=""):
    return {prefix + path: digest(data) for path, data in files.items()}


def upload(link, files):
    call(link, "addon_clear", "game")
    for path, data in files.items():
        call(link, "addon_open", "game", path)
        call(link, "addon_write", base64.b64encode(data).decode())


@pytest.mark.parametrize("new", [FILE, FOLDER])
def test_every_older_form_and_leftover_goes(new_board, new):
    board = new_board()
    old = ["Pong/main.py", "Pong/stale.py", "PONG.py", "pong.old/main.py", ".incoming"]
    put(board, {f"/games/{path}": b"old" for path in old})
    with rules_on(board) as link:
        assert call(link, "addon_refusal", "game", list(new)) is None
        assert not call(link, "addon_is_there", "game", digests(new))
        upload(link, new)
        assert call(link, "addon_finish", "game", digests(new))
        assert call(link, "addon_is_there", "game", digests(new))
        assert call(link, "addon_names", "game") == ["pong"]
    assert files_on(board) == digests(new, "games/")


def test_a_damaged_upload_replaces_nothing(new_board):
    board = new_board()
    put(board, {"/games/pong.py": b"file"})
    with rules_on(board) as link:
        upload(link, FOLDER | {"pong/art/ball.bin": b"bell"})
        assert call(link, "addon_finish", "game", digests(FOLDER)) is None
    assert files_on(board) == digests(FILE, "games/")


def test_a_folder_that_is_no_game_is_never_replaced(new_board):
    board = new_board()
    put(board, {"/games/pong/scores": b"7", "/games/pong.py": b"file"})
    with rules_on(board) as link:
        assert "in the way" in call(link, "addon_refusal", "game", list(FOLDER))
        call(link, "addon_remove", "game", "pong")
    assert list(files_on(board)) == ["games/pong/scores"]
