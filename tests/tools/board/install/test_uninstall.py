"""`uninstall`, with the real mpremote, against virtual boards."""

from itertools import count

import pytest

from tests.support.board_files import FOREIGN, boots, files_on, put
from tests.support.sampling import sample
from tools.board import build
from tools.board.backup import folders
from tools.board.connection import call, connect
from tools.board.install import uninstall
from tools.board.scripts.install import HOME, OWNERS_MAIN
from tools.board.storage import LAUNCHER, digest

KEPT = dict.fromkeys(["/saves/scores.0", "/levels/a.txt", "/skins/b.txt", "/deck.json"], b"{}")


def digests(files):
    return {path[1:]: digest(data) for path, data in files.items()}


@pytest.mark.parametrize("fat", sample([False, True], quick=[False]))
def test_the_game_goes_and_the_owners_program_returns(new_board, tiny_game, run, fat):
    board = new_board(fat=fat)
    run("flash", board)
    put(board, KEPT | {OWNERS_MAIN: FOREIGN})
    assert run("uninstall", board)[0] == 0
    assert files_on(board) == digests(KEPT | {"/main.py": FOREIGN})
    code, said = run("uninstall", board)
    assert (code, "no flashed game" in said, boots(board)) == (0, True, ["mine"])


def test_a_main_that_is_only_on_the_pc_is_offered_and_not_guessed(new_board, tiny_game, run):
    board, other = new_board(), new_board()
    for each in board, other:
        put(each, {"/main.py": FOREIGN})
        run("flash", each)
    with connect(board.port) as link:
        link.fs_rmfile(OWNERS_MAIN)
    own, others = folders.oldest_first(folders.REPLACED)
    code, said = run("uninstall", board)
    assert (code, str(own) in said, str(others) in said, files_on(board)) == (0, True, False, {})


def test_a_newer_main_stays_and_the_earlier_is_kept_on_the_pc(new_board, run, tmp_path):
    board = new_board()
    put(board, {"/main.py": FOREIGN, OWNERS_MAIN: b"# earlier", f"{HOME}/1/main.py": b""})
    assert run("uninstall", board)[0] == 0
    assert files_on(board) == digests({"/main.py": FOREIGN})
    assert [file.read_bytes() for file in tmp_path.glob("board-backups/*/*.py")] == [b"# earlier"]


def test_an_edited_launcher_keeps_its_game(new_board, run):
    board, files = new_board(), {"/main.py": LAUNCHER + b"# mine\n", f"{HOME}/1/main.py": b""}
    put(board, files)
    code, said = run("uninstall", board)
    assert (code, "nothing was removed" in said, files_on(board)) == (1, True, digests(files))


@pytest.mark.parametrize("folder", sample(["", "/lib"], quick=["/lib"]))
def test_a_copy_from_thonny_or_mip_is_named_and_left(new_board, run, folder):
    files = {f"{folder}/snake/{part}/__init__.py": b"" for part in ("rules", "scenes")}
    files |= KEPT | {"/main.py": (build.FIRMWARE / "main.py").read_bytes()}
    board = new_board()
    put(board, files)
    code, said = run("uninstall", board)
    assert (code, "still starts" in said, files_on(board)) == (1, True, digests(files))
    assert f"rm -r :/main.py :{folder}/snake\n" in said


@pytest.mark.slow
def test_a_stop_at_any_step_leaves_a_program_that_boots(new_board, tiny_game, run, monkeypatch):
    board, booted, told = new_board(), [], []
    run("flash", board)
    put(board, {OWNERS_MAIN: FOREIGN})

    def one_change_only(link, function, *arguments):
        if function in ("os.rename", "remove") and next(changes) == 1:
            raise KeyboardInterrupt
        return call(link, function, *arguments)

    monkeypatch.setattr(uninstall, "call", one_change_only)
    for _ in range(20):
        changes = count(0 if booted else 1)  # The first run is stopped before any change.
        try:
            uninstall.uninstall(board.port)
            break
        except KeyboardInterrupt as stop:
            told.append(str(stop))
        booted += boots(board) or ["nothing"]
    assert all("Run again" in text for text in told)
    assert (booted[0], set(booted[1:])) == ("1 1", {"mine"})
    assert files_on(board) == digests({"/main.py": FOREIGN})


def test_the_owners_files_in_the_games_folder_outlast_every_command(new_board, tiny_game, run):
    names = ("levels/mine.txt", "notes", "2024/log.csv", "1/levels/mine.txt", "staging/plan.py")
    board, own = new_board(), {f"{HOME}/{name}": name.encode() for name in names}
    put(board, own | {f"{HOME}/1/main.py": b"", f"{HOME}/1/snake/app.mpy": b""})
    assert run("flash", board)[0] == 0
    assert run("backup", board)[0] == 0
    assert run("uninstall", board)[0] == 0
    assert files_on(board) == digests(own)
    assert "no flashed game" in run("uninstall", board)[1]
    other = new_board()
    assert run("restore", other, *folders.oldest_first(""))[0] == 0
    assert files_on(other) == digests(own)
