import pytest

from tools.bench import jobs
from tools.board.connection import visit

BOARD = "sys.modules['host_sim.virtual_board.boot'].board"


def test_a_job_leaves_the_flash_and_the_pins_alone(compiled, new_board, tmp_path):
    virtual = new_board()
    with visit(virtual.port) as board:
        board.fs_mkdir("/saves")
        board.fs_writefile("/saves/scores.0", b"the player's own")
        flash = (tmp_path / "flash0.img").read_bytes()
        # The soft reset that ends a job would also forget which pins were driven.
        driven = []
        unmount = board.umount_local

        def look_and_unmount():
            driven.append(board.eval(f"list({BOARD}.driven)"))
            unmount()

        board.umount_local = look_and_unmount
        pairs = jobs.Board(compiled, board).run("moves.drawn", 1)
        assert board.fs_readfile("/saves/scores.0") == b"the player's own"
    assert driven == [[]]
    assert (tmp_path / "flash0.img").read_bytes() == flash
    assert min(pairs["move"][0]) > 0  # the board's `time` stands still: this is the real clock


def test_a_board_is_usable_after_a_job_that_did_not_fit(compiled, new_board):
    with visit(new_board().port) as board:
        board.fs_mkdir("/saves")
        with pytest.raises(jobs.OutOfMemoryError):
            jobs.Board(compiled, board).run("moves.scaling", 1, 4000, 4000, 3)
        assert board.eval("__import__('os').listdir('/')") == ["saves"]
