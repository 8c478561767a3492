"""Boards that carry the remains of another project: `flash` and `doctor` tell what is so."""

import re

import pytest

from tests.support.board_files import boots, put
from tools.board import link
from tools.board.connection import connect
from tools.common.errors import UserError

pytestmark = pytest.mark.usefixtures("tiny_game")

CHATTER = """
import _thread, sys, time
def chatter():
    while True:
        {}("sensor 21.5\\n")
        time.sleep_ms({})
_thread.start_new_thread(chatter, ())
"""


def with_boot_py(new_board, source):
    board = new_board()
    put(board, {"/boot.py": source.encode()})
    board.reset()
    return board


@pytest.fixture
def give_up_at(monkeypatch):
    """Has a wait run out when the board says these words, which mean that no reply will come.

    Shorter time limits would also cut off the replies that are only late, on a busy PC.
    """
    listen = link.Link.listen

    def give_up_at(words):
        def listen_until_then(self, pattern, seconds):
            heard, found = listen(self, pattern + b"|" + re.escape(words), seconds)
            return heard, found and not heard.endswith(words)

        monkeypatch.setattr(link.Link, "listen", listen_until_then)

    return give_up_at


def test_a_boot_py_that_raises_is_named_with_its_error(new_board, run):
    board = with_boot_py(new_board, "import network_secrets\n")
    for command, expected in (("flash", 1), ("doctor", 0)):
        code, said = run(command, board)
        assert (code, "boot.py" in said, "network_secrets" in said) == (expected, True, True), said
        assert "Nothing is off" not in said


def test_a_boot_py_that_waits_for_ever_is_named_and_the_game_is_installed(
    new_board, flash, give_up_at
):
    give_up_at(b"no network yet")
    waits = "import time\nprint('no network yet')\nwhile True:\n    time.sleep_ms(50)\n"
    board = with_boot_py(new_board, waits)
    code, said = flash(board)
    assert (code, "boot.py still runs" in said, "rase" in said) == (1, True, False), said
    put(board, {"/boot.py": b""})
    assert boots(board) == ["1 1"]


def test_a_thread_that_prints_does_no_harm(new_board, flash):
    board = with_boot_py(new_board, CHATTER.format("print", 5))
    code, said = flash(board)
    assert code == 0, said


def test_a_thread_that_cannot_be_hushed_is_blamed_for_a_garbled_answer(new_board):
    board = with_boot_py(new_board, CHATTER.format("sys.stdout.write", 50))
    with pytest.raises(UserError, match=r"keeps printing.*sensor"), connect(board.port) as line:
        line.eval("object()")


def test_a_game_that_fails_as_it_starts_is_no_success(new_board, tiny_game, flash):
    (tiny_game(1) / "main.py").write_text("bytearray(1 << 28)\n")
    code, said = flash(new_board())
    assert (code, "MemoryError" in said, "Too little heap" in said) == (1, True, True)


def test_a_program_that_ignores_ctrl_c_is_not_taken_for_a_blank_board(
    new_board, flash, give_up_at, monkeypatch
):
    stubborn = "import time\nwhile 1:\n try:\n  time.sleep_ms(20)\n except BaseException as e:\n"
    board = with_boot_py(new_board, stubborn + "  print(repr(e))\n")
    give_up_at(b"KeyboardInterrupt()")
    monkeypatch.setattr(link, "_CTRL_C_REPEATS", 3)
    code, said = flash(board)
    assert (code, "ignores Ctrl-C" in said, "install" in said) == (1, True, False), said


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [("reset", "reset button was pressed"), ("cut_power", "stopped answering")],
)
def test_trouble_in_mid_copy_is_not_blamed_on_the_cable(
    new_board, flash, monkeypatch, trouble, cause
):
    board = new_board()
    follow, send = link.Link.follow, link.Link.exec_raw_no_follow

    def send_and_fail(self, command):
        if str(command).startswith("install_write"):
            send(self, "import time; time.sleep_ms(9000)")
            getattr(board, trouble)()
            # Only the waits for what will never come are cut short.
            monkeypatch.setattr(link, "_ATTEMPT_SECONDS", 0.1)
            if trouble == "cut_power":
                monkeypatch.setattr(link, "SILENCE_SECONDS", 0.1)
                monkeypatch.setattr(link.Link, "follow", lambda self, *_: follow(self, 0))
        else:
            send(self, command)

    monkeypatch.setattr(link.Link, "exec_raw_no_follow", send_and_fail)
    code, said = flash(board)
    assert (code, cause in said, "cable" in said) == (1, True, False), said


@pytest.mark.parametrize(
    ("at", "state"),
    [("install_write", "still has the program"), ("install_switch", "old game or the new")],
)
def test_ctrl_c_says_what_state_the_board_is_in(new_board, flash, monkeypatch, at, state):
    execute = link.Link.exec

    def interrupted(self, command, *arguments):
        if str(command).startswith(("install_write", "print(")) and at in str(command):
            raise KeyboardInterrupt
        return execute(self, command, *arguments)

    monkeypatch.setattr(link.Link, "exec", interrupted)
    code, said = flash(new_board())
    assert (code, state in said) == (130, True)


@pytest.mark.slow
def test_every_command_passes_on_a_paced_line(new_board, run):
    board = new_board(paced=True)
    put(board, {"/notes.txt": b"mine"})
    for command in ("flash", "doctor", "backup", "restore", "uninstall"):
        code, said = run(command, board)
        assert code == 0, said
