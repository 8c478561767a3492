"""Games that are started from the list of the flashed firmware."""

import subprocess
import sys
from pathlib import Path

import pytest

from host_sim.portable.frames import RED
from host_sim.portable.hardware.wiring import S3
from tests.support.board_files import files_on, put
from tests.support.listed_games import (
    LIBRARY,
    RACER_SAYS,
    choose_first_game,
    leave,
    red_game,
    write_racer,
)
from tests.support.sampling import sample

HANGS = "while True: pass"
CATCHES_ALL = "while True:\n  try:\n   while True: pass\n  except: pass"


@pytest.fixture
def play(new_board, flash):
    def play(files, **model):
        board = new_board(**model)
        code, said = flash(board)
        assert code == 0, said
        put(board, {path: text.encode() for path, text in files.items()} | LIBRARY)
        start = len(board.console)
        board.reset()
        board.wait_until(lambda: b"is running: title" in board.console[start:])
        choose_first_game(board)
        return board

    return play


def wait_for(board, text):
    board.wait_until(lambda: text.encode() in board.console)


@pytest.mark.parametrize(
    "then", sample(["pass", HANGS, CATCHES_ALL, "time.sleep(600)"], quick=[CATCHES_ALL])
)
def test_holding_a_and_down_leaves_any_game(play, then):
    board = play({"/games/red.py": red_game(then)})
    board.wait_until(lambda: set(board.frame) == {RED})
    leave(board)
    wait_for(board, "is running: own")


@pytest.mark.slow
def test_a_hung_game_is_left_on_a_scanned_panel(play):
    board = play(
        {"/games/red.py": red_game(HANGS), "/deck.json": '{"board": "matrixdeck-s3"}'}, wiring=S3
    )
    wait_for(board, "playing")
    leave(board)
    wait_for(board, "is running: own")
    assert b"Traceback" not in board.console.partition(b"playing")[2]


@pytest.mark.slow
@pytest.mark.parametrize("then", ["pass", HANGS])
def test_ctrl_c_and_mpremote_get_into_a_game(play, then):
    board = play({"/games/red/main.py": red_game(then)})
    board.wait_until(lambda: set(board.frame) == {RED})
    board.type(b"\x03")
    board.wait_until(lambda: board.at_repl)
    assert not any(board.frame)

    start = len(board.console)
    board.reset()
    board.wait_until(lambda: b"is running: title" in board.console[start:])
    choose_first_game(board)
    board.wait_until(lambda: set(board.frame) == {RED})
    command = [sys.executable, "-m", "mpremote", "connect", board.port, "ls"]
    assert b"games/" in subprocess.run(command, capture_output=True, check=True, timeout=30).stdout


@pytest.mark.slow
def test_a_folder_has_its_modules_its_data_and_lib(play):
    write_racer(then="sys.exit()")
    files = [path for path in Path("Racer").rglob("*") if path.is_file()]
    board = play({f"/games/{path.as_posix().lower()}": path.read_text() for path in files})
    wait_for(board, "is running: own")
    assert RACER_SAYS.encode() in board.console
    assert "saves/racer.json" in files_on(board)


@pytest.mark.slow
def test_a_module_that_imports_main_gets_the_games_own(play):
    main = "WORD = 'mine'\ndef update(deck):\n    import part"
    board = play(
        {"/games/a/main.py": main, "/games/a/part.py": "import main\nprint(main.WORD * 2)"}
    )
    board.wait_until(lambda: b"minemine" in board.console or b"AttributeError" in board.console)
    assert b"minemine" in board.console
