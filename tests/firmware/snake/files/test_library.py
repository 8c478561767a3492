import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules


@pytest.fixture
def board(tmp_path):
    runtime = Runtime(tmp_path)
    (tmp_path / "levels").mkdir()
    return runtime.boot(fake_modules(Board(), 0, runtime.files)), tmp_path / "levels"


def test_bad_files_are_skipped_by_name_and_cause(board, capsys):
    load, folder = board
    (folder / "Bad.TXT").write_text("target: 5\ntarget: 6")
    (folder / "folder.txt").mkdir()
    (folder / "._bad.txt").write_text("")
    library, read = load("snake.files.library"), load("snake.files.level").read_level
    paths = library.find("levels")
    skipped = [name for name in sorted(paths) if not library.load(paths[name], name, read)]
    assert (len(paths), skipped) == (14, ["bad", "folder"])
    console = capsys.readouterr().out
    assert "Skipping /levels/Bad.TXT: line 2: target is given twice" in console
    assert "Skipping /levels/folder.txt: there is no picture" in console


def test_a_file_that_is_too_big_is_not_read(board, capsys):
    load, folder = board
    (folder / "big.txt").write_bytes(bytes(4097))
    assert load("snake.files.library").load("/levels/big.txt", "big", pytest.fail) is None
    assert "over 4096 bytes" in capsys.readouterr().out


@pytest.mark.parametrize("extra", [0, 5])
def test_files_past_the_limit_are_left_out(board, capsys, extra):
    load, folder = board
    library = load("snake.files.library")
    for number in range(library.MAX_FILES + extra):
        (folder / f"mine{number}.txt").touch()
    assert len(library.find("levels")) == 12 + library.MAX_FILES
    assert ("over 50 files" in capsys.readouterr().out) == bool(extra)
