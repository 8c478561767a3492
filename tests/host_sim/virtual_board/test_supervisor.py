import os
import select
import signal
import subprocess
import sys

import pytest

# MicroPython opens a named pipe and spins. The pipe's reader learns when the process has gone.
DOOMED = """
import os, signal, sys
from pathlib import Path
from host_sim.virtual_board import chip
chip._BOOT = "pipe = open(%r, 'w'); print('up')\\nwhile True: pass" % sys.argv[2]
running = chip.Chip(Path(sys.argv[1]), {})
running.console.recv(1)
print(running._process.pid, flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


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


def test_main_is_skipped_when_boot_fails(board, tmp_path):
    (tmp_path / "boot.py").write_text("raise ValueError('BOOT')")
    (tmp_path / "main.py").write_text("print('MAIN')")
    mpremote(board, "cp", tmp_path / "boot.py", tmp_path / "main.py", ":")
    board.reset()
    board.wait_until(lambda: board.at_repl)
    assert (b"ValueError: BOOT" in board.console, b"MAIN\n" in board.console) == (True, False)


def test_micropython_does_not_outlive_a_killed_supervisor(micropython, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    pipe = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    command = [sys.executable, "-c", DOOMED, micropython, tmp_path / "pipe"]
    pid = int(subprocess.run(command, capture_output=True, check=False, timeout=30).stdout)
    gone = select.select([pipe], [], [], 10)[0]
    os.close(pipe)
    if not gone:
        os.kill(pid, signal.SIGKILL)
    assert gone


def test_ctrl_c_stops_code_that_never_sleeps(board):
    board.type(b"exec('print(6 * 7)\\nwhile True: pass')\r")
    board.wait_until(lambda: b"42" in board.console)
    board.type(b"\x03")
    board.wait_until(lambda: b"KeyboardInterrupt" in board.console)
    assert mpremote(board, "resume", "eval", "1 + 1").strip() == "2"
