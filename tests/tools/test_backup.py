"""`backup` and `restore`, with the real mpremote, against virtual boards."""

import pytest

from tests.support.board_files import FOREIGN, boots, files_on, put
from tools.board import backups
from tools.board.storage import digest
from tools.errors import UserError

MINE = {"/deck.json": b"{}", "/my levels/é's.bin": bytes(range(256)) * 9, "/.hidden": b""}


@pytest.mark.parametrize("fat", [False, True])
def test_a_backup_carries_the_users_files_to_another_board(
    new_board, tiny_game, run, tmp_path, fat
):
    first, second = new_board(fat=fat), new_board(fat=fat)
    assert "no files of yours" in run("backup", first)[1]
    put(first, MINE)
    mine = files_on(first)
    run("flash", first)
    code, said = run("backup", first)
    (folder,) = (tmp_path / "board-backups").iterdir()
    assert (code, str(folder) in said) == (0, True)

    put(second, {"/deck.json": b"{ }", "/other": b"stays"})
    code, said = run("restore", second)
    assert (code, f"Restoring {folder}" in said) == (0, True)
    assert files_on(second) == mine | {"other": digest(b"stays")}
    (replaced,) = folder.parent.glob("replaced-*")
    assert backups.read_tree(replaced) == {"deck.json": b"{ }"}

    code, said = run("restore", second)
    assert (code, "Sending" in said) == (0, False), "a second run must not undo the first"


def test_a_restored_main_takes_over_and_says_so(new_board, tiny_game, run):
    board = new_board()
    put(board, {"/main.py": FOREIGN})
    run("backup", board)
    run("flash", board)
    assert "in place of the game" in run("restore", board)[1]
    assert boots(board) == ["mine"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("deck.json", b'{"speeker": 4}', "speaker"),
        ("save/inner", b"", "a file on one side"),
        ("big", bytes(200_000), "KB free"),
        ("matrixdeck-snake/9/main.py", b"", "only flash may write"),
        ("save", b"new", "could not be saved"),
    ],
    ids=["config", "clash", "space", "game", "unsaved"],
)
def test_a_restore_that_cannot_be_done_changes_nothing(new_board, run, tmp_path, name, data, cause):
    board, folder = new_board(blocks=32), tmp_path / "backup"
    put(board, {"/save": b"old"})
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_bytes(data)
    (folder / "a first file").write_text("")
    (tmp_path / "board-backups").write_text("a file, where the folder should go")
    code, said = run("restore", board, folder)
    assert (code, cause in said) == (1, True)
    assert files_on(board) == {"save": digest(b"old")}


def test_backups_made_in_one_second_stay_apart_and_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(UserError, match="no backup"):
        backups.newest()
    with pytest.raises(UserError, match="not a folder"):
        backups.read_tree(tmp_path / "absent")
    trees = [{"empty/": b"", "save": bytes([number])} for number in range(3)]
    folders = [backups.keep_tree(tree) for tree in trees]
    assert [backups.read_tree(folder) for folder in folders] == trees
    assert backups.newest() == folders[-1]
