"""`flash`, with the real mpremote, against virtual boards."""

import re
from itertools import count

import pytest
from mpremote.transport_serial import SerialTransport

from tools.board.connection import ON_BOARD, call, connect

FOREIGN = b"print('boots mine')\n"


def boots(board):
    """What the board says after a power cut."""
    board.cut_power()
    start = len(board.console)
    board.reset()
    board.wait_until(lambda: board.at_repl and b">>>" in board.console[start:])
    return re.findall(r"boots (.*)", board.console[start:].decode())


def files_on(board):
    board.reset()
    with connect(board.port) as link:
        link.execfile(ON_BOARD / "files.py")
        return call(link, "digests", "")


def put(board, files):
    with connect(board.port) as link:
        for path, data in files.items():
            link.fs_writefile(path, data)


@pytest.mark.parametrize("fat", [False, True])
def test_an_update_sends_only_changes_and_touches_only_the_game(new_board, tiny_game, flash, fat):
    board = new_board(fat=fat)
    put(board, {"/deck.json": b"{}", "/snake.py": b"EDITION = 'stale'"})
    users = files_on(board)
    dropped = tiny_game(1) / "snake/dropped.py"
    dropped.write_text("")
    assert flash(board.port)[0] == 0
    assert boots(board) == ["1 1"]

    dropped.unlink()
    tiny_game(2)
    code, said = flash(board.port)
    assert code == 0
    assert re.findall(r"Sending \S+ (.*)", said) == ["main.py", "snake/__init__.mpy"]
    assert boots(board) == ["2 2"]
    files = files_on(board)
    assert users.items() <= files.items()
    assert files.keys() - users.keys() == {
        "main.py",
        "matrixdeck-snake/2/main.py",
        "matrixdeck-snake/2/snake/__init__.mpy",
        "matrixdeck-snake/2/snake/level.txt",
    }

    code, said = flash(board.port)
    assert (code, "Sending" in said, "saved as" in said) == (0, False, False)


@pytest.mark.parametrize("old", ["mine", "1 1"])
def test_a_cut_after_any_write_leaves_the_old_game_or_the_new(
    new_board, tiny_game, flash, tmp_path, monkeypatch, old
):
    board = new_board(blocks=64)
    put(board, {"/main.py": FOREIGN})
    if old != "mine":
        flash(board.port)
        boots(board)
    images = []
    execute = SerialTransport.exec

    def execute_and_photograph(*arguments, **options):
        result = execute(*arguments, **options)
        images.append((tmp_path / "flash0.img").read_bytes())
        return result

    tiny_game(2)
    with monkeypatch.context() as patch:
        patch.setattr(SerialTransport, "exec", execute_and_photograph)
        flash(board.port)

    outcomes = []
    for image in dict.fromkeys(images):
        survivor = new_board(image)
        outcomes += boots(survivor) or ["nothing"]
        assert flash(survivor.port)[0] == 0
        assert boots(survivor) == ["2 2"]
        survivor.cut_power()
    assert set(outcomes) == {old, "2 2"}


def test_a_cable_pulled_is_never_a_success(new_board, tiny_game, flash, monkeypatch):
    board = new_board()
    execute, steps = SerialTransport.exec, count()

    def execute_until_pulled(link, *arguments):
        if next(steps) == 12:
            link.serial.close()
        return execute(link, *arguments)

    monkeypatch.setattr(SerialTransport, "exec", execute_until_pulled)
    code, said = flash(board.port)
    assert (code, "Lost the board" in said) == (1, True)


def test_a_foreign_main_is_saved_first_or_left_in_place(new_board, tiny_game, flash, tmp_path):
    board = new_board()
    put(board, {"/main.py": FOREIGN})
    backups = tmp_path / "board-backups"
    backups.write_text("a file, where the folder should go")
    code, said = flash(board.port)
    assert (code, "could not be saved" in said) == (1, True)
    assert boots(board) == ["mine"]

    backups.unlink()
    code, said = flash(board.port)
    (backup,) = backups.iterdir()
    assert (code, backup.read_bytes()) == (0, FOREIGN)
    assert str(backup) in said


def test_a_game_that_does_not_import_leaves_the_old_one(new_board, tiny_game, flash):
    board = new_board()
    flash(board.port)
    boots(board)
    (tiny_game(2) / "snake/__init__.py").write_text("import typing\n")
    code, said = flash(board.port)
    assert code == 1
    assert '"snake/__init__.py", line 1' in said
    assert boots(board) == ["1 1"]


def test_source_is_sent_where_the_bytecode_differs(new_board, tiny_game, flash):
    board = new_board(mpy=7)
    assert flash(board.port)[0] == 0
    assert boots(board) == ["1 1"]
    assert "matrixdeck-snake/1/snake/__init__.py" in files_on(board)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ({"platform": "rp2"}, "needs an ESP32"),
        ({"version": (1, 22, 2)}, "has MicroPython 1.22, and the game needs 1.23"),
        ({"blocks": 8}, "KB free"),
    ],
)
def test_an_unfit_board_is_refused_before_any_copy(
    new_board, tiny_game, flash, tmp_path, model, cause
):
    board = new_board(**model)
    before = (tmp_path / "flash0.img").read_bytes()
    code, said = flash(board.port)
    assert (code, cause in said) == (1, True)
    assert (tmp_path / "flash0.img").read_bytes() == before
