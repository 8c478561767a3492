"""The owner's programs on a flashed board."""

import subprocess
import sys

import pytest

from tests.support.board_files import boots, files_on, put
from tests.support.sampling import sample
from tools.board.install.lib_deck import SOURCE
from tools.board.scripts.install import GAME, LIB_DECK
from tools.board.storage import digest

PROGRAM = """from deck import Deck
from deck.text import draw_text
import deck.panels, game
Deck().close()
print("boots", game.NAME, deck.panels.FRAME_BYTES)
"""


def mpremote(board, *arguments):
    command = [sys.executable, "-m", "mpremote", "connect", board.port, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60).stdout


@pytest.mark.slow
def test_mpremote_run_and_an_own_main_import_deck(new_board, run, tmp_path):
    board, program = new_board(), tmp_path / "program.py"
    program.write_text(PROGRAM)
    assert run("flash", board)[0] == 0
    assert "no files of yours" in run("backup", board)[1]
    put(board, {"/game.py": b"NAME = 'mine'"})
    assert mpremote(board, "run", program).strip() == "boots mine 128"

    put(board, {"/main.py": PROGRAM.encode()})
    assert boots(board) == ["mine 128"]
    assert "run matrixdeck-snake flash" in mpremote(board, "rm", GAME, "+", "run", program)
    assert "Your main.py imports deck" in run("uninstall", board)[1]
    assert files_on(board).keys() == {"main.py", "game.py"}


@pytest.mark.parametrize(
    "path", sample([LIB_DECK, "/lib/deck.mpy", "/lib/deck/__init__.py", "/lib"], quick=[LIB_DECK])
)
def test_an_owners_file_is_neither_replaced_nor_hidden(new_board, tiny_game, run, path):
    board, own = new_board(), SOURCE + b"# edited"
    put(board, {path: own})
    code, said = run("flash", board)
    assert (code, "is left alone" in said) == (0, True), said
    assert [name for name in files_on(board) if name.startswith("lib")] == [path[1:]]
    assert "matrixdeck-snake/launcher.py" in files_on(board), "the page's Send runs it"
    assert run("uninstall", board)[0] == 0
    assert files_on(board) == {path[1:]: digest(own)}


def test_doctor_does_not_take_it_for_a_file_in_a_copys_way(new_board, run):
    board = new_board()
    copy = {"/snake/__init__.py": b"VERSION = '0.9'", "/deck/__init__.py": b""}
    put(board, copy | {"/main.py": b"import snake", LIB_DECK: SOURCE})
    assert "has an older release" in " ".join(run("doctor", board)[1].split())


@pytest.mark.slow
def test_doctor_says_why_programs_cannot_import_deck(new_board, run):
    board = new_board()
    run("flash", board)
    mpremote(board, "rm", LIB_DECK)
    assert "programs cannot import deck" in run("doctor", board)[1]
    put(board, {"/deck.py": b""})
    assert "/deck.py keeps programs" in run("doctor", board)[1]
