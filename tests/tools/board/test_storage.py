import zipfile

from tests.support.board_files import put
from tests.support.native import ROOT
from tools.board import build, storage
from tools.board.connection import call, visit
from tools.board.scripts.install import is_game_file
from tools.board.storage import LAUNCHER, is_launcher

ERRNO_OF = """
def errno_of(code):
    try:
        eval(code)
    except OSError as error:
        return error.errno
"""


def test_the_launcher_is_known_with_either_line_ending():
    assert is_launcher(LAUNCHER)
    assert is_launcher(LAUNCHER.replace(b"\n", b"\r\n"))
    assert not is_launcher(LAUNCHER + b"# mine\n")


def test_all_that_the_first_release_flashed_is_known_as_the_games():
    with zipfile.ZipFile(ROOT / "tests/releases/1.0.0/flashed.zip") as image:
        paths = [f"/{name}" for name in image.namelist() if name.startswith("matrixdeck-snake/")]
    paths += [path.rpartition("/")[0] + "/" for path in paths]
    assert paths
    assert [path for path in paths if not is_game_file(path)] == []


def test_the_mounted_game_is_a_read_only_file_system(new_board):
    board = new_board()
    put(board, {"/pack": build.pack({"main.py": b"top", "a/b/c.txt": "é".encode()})})
    with visit(board.port) as link:
        storage.mount_game(link, "/pack")
        link.exec(ERRNO_OF + "os.chdir('/game/a/'); os.chdir('b')")
        assert call(link, "os.getcwd") == "/game/a/b"
        assert link.eval("[os.listdir(), os.listdir('..')]") == [["c.txt"], ["b"]]
        assert link.eval("open('c.txt').read()") == "é"
        assert link.eval("open('../../main.py', 'rb').read()") == b"top"
        assert link.eval("[os.stat('./c.txt')[6], os.statvfs('/game')[3]]") == [2, 0]
        for change in ("mkdir('d')", "rmdir('../b')", "remove('c.txt')", "rename('c.txt', 'd')"):
            assert call(link, "errno_of", f"os.{change}") == 30
        assert call(link, "errno_of", "open('c.txt', 'a')") == 30
        assert call(link, "errno_of", "os.chdir('absent')") == 2
        assert link.eval("os.chdir('../..') or os.getcwd()") == "/game"
        assert call(link, "tree", "") == ["pack"]
