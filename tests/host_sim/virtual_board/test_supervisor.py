import subprocess
import sys

import pytest


@pytest.fixture
def board(micropython, tmp_path):
    # Imported late: Windows has no pseudo-terminals, and skips at the `micropython` fixture.
    from host_sim.virtual_board.supervisor import VirtualBoard

    with VirtualBoard(micropython, tmp_path / "flash.img") as board:
        yield board


def mpremote(board, *arguments):
    command = [sys.executable, "-m", "mpremote", "connect", board.port, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=30).stdout


def test_files_outlive_the_power_and_a_raw_soft_reset_skips_main(board, tmp_path):
    (tmp_path / "boot.py").write_text("print('BOOT')")
    (tmp_path / "main.py").write_text("print('MAIN')")
    mpremote(board, "cp", tmp_path / "boot.py", tmp_path / "main.py", ":")
    board.reset()
    board.wait_until(lambda: b"BOOT\nMAIN\n" in board.console)
    assert "main.py" in mpremote(board, "ls")
    assert (board.console.count(b"BOOT"), board.console.count(b"MAIN")) == (2, 1)


def test_ctrl_c_stops_code_that_never_sleeps(board):
    board.type(b"exec('print(6 * 7)\\nwhile True: pass')\r")
    board.wait_until(lambda: b"42" in board.console)
    board.type(b"\x03")
    board.wait_until(lambda: b"KeyboardInterrupt" in board.console)
    assert mpremote(board, "resume", "eval", "1 + 1").strip() == "2"
