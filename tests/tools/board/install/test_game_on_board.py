"""The real firmware on a virtual board, put there by `flash` and by `dev`."""

import signal
import subprocess
import sys

import pytest

from host_sim.portable.frames import AMBER, GREEN, RED
from tests.support.sampling import sample
from tools import cli
from tools.board.build import FIRMWARE
from tools.board.connection import connect

LAUNCH = "import sys; from tools.launch import main; sys.exit(main())"


def shows_title(board):
    name, hint = board.frame[32:256], board.frame[256:480]
    return set(name) == {0, GREEN} and set(hint) == {0, AMBER}


def is_loading(board):
    return b"deck/__init__.mpy" in board.console


def test_a_flashed_board_plays_and_one_ctrl_c_stops_it(new_board, flash):
    board = new_board()
    assert flash(board.port)[0] == 0
    board.wait_until(lambda: shows_title(board))
    assert flash(board.port)[0] == 0, "a running game must let mpremote in"
    board.wait_until(lambda: shows_title(board))

    board.set_button("a", True)
    board.wait_until(lambda: RED in board.frame)
    board.tilt(0, -100)
    board.wait_until(lambda: AMBER in board.frame[: 32 * 7])
    board.wait_until(lambda: board.tone)
    board.type(b"\x03")
    board.wait_until(lambda: board.at_repl and board.console.endswith(b">>> "))
    assert (any(board.frame), board.tone) == (False, 0)


@pytest.mark.parametrize("moment", sample([shows_title, is_loading], quick=[shows_title]))
def test_dev_runs_the_working_copy_until_ctrl_c_and_stores_nothing(new_board, moment):
    board = new_board()
    command = [sys.executable, "-c", LAUNCH, "dev", "--port", board.port]
    with subprocess.Popen(
        command,
        cwd=FIRMWARE.parent,
    ) as dev:
        try:
            board.wait_until(lambda: moment(board))
            dev.send_signal(signal.SIGINT)
            assert dev.wait(20) == 0
        finally:
            dev.kill()
    with connect(board.port) as link:
        assert link.fs_listdir("/") == []


def test_dev_shows_the_output_and_the_failure(new_board, tiny_game, capfd):
    (tiny_game(1) / "main.py").write_text("print('hello')\n1 // 0\n")
    assert cli.main(["dev", "--port", new_board().port]) == 1
    said = capfd.readouterr()
    assert "hello" in said.out
    assert "ZeroDivisionError" in said.err


@pytest.mark.slow
def test_the_booted_game_uses_an_added_level_and_skin(new_board, flash, tmp_path):
    picture = ["#" * 32, *["." * 32] * 14, "....>".ljust(32, ".")]
    (tmp_path / "00 Mine.txt").write_text("\n".join(["name: A", "target: 20", *picture]), "utf-16")
    (tmp_path / "Classic.txt").write_text("wall: RRG")  # It replaces the skin in use.
    board = new_board()
    assert flash(board, "--add", "00 Mine.txt", "Classic.txt")[0] == 0
    board.wait_until(lambda: shows_title(board))
    for _ in ("wrap", "levels"):
        for tilt in (100, 0):
            board.tilt(tilt, 0)
            # One exchange may be under way. The rest hold the stick for 20 ms of play each.
            enough = board.exchanges + 4
            board.wait_until(lambda enough=enough: board.exchanges >= enough)
    board.set_button("a", True)
    board.wait_until(lambda: board.frame[:30] == bytes([RED, RED, GREEN] * 10))
    assert AMBER in board.frame[-32:], "the snake starts on the bottom row"
