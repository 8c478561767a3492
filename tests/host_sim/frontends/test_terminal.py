"""The real command, on a pseudo-terminal."""

import codecs
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from host_sim.frontends.terminal import _Latest
from tests.support.every_scene import boot
from tests.support.sampling import sample
from tools import cli

termios = pytest.importorskip("termios", reason="Windows has no pseudo-terminals")

ROOT = Path(__file__).parents[3]
COMMAND = [sys.executable, "-c", "from tools.launch import main; raise SystemExit(main())", "sim"]
LEAVE_FULL_SCREEN, SHOW_CURSOR = "\x1b[?1049l", "\x1b[?25h"


class Session:
    def __init__(self, size, env, options):
        self.keyboard, self.tty = os.openpty()
        termios.tcsetwinsize(self.tty, size)
        self.modes = termios.tcgetattr(self.tty)
        self.output = ""
        self.decoder = codecs.getincrementaldecoder("utf-8")()  # a read can end inside a character
        self.process = subprocess.Popen(
            [*COMMAND, *options],
            cwd=ROOT,
            env={"TERM": "xterm-256color", **env},
            stdin=self.tty,
            stdout=self.tty,
            stderr=self.tty,
        )

    def type(self, keys):
        os.write(self.keyboard, keys.encode())

    def expect(self, pattern):
        while not re.search(pattern, self.output):
            assert select.select([self.keyboard], [], [], 20)[0], self.output[-2000:]
            text = self.decoder.decode(os.read(self.keyboard, 65536))
            self.output += text
            assert len(self.output) < 500_000, f"never saw {pattern}"
            if "\x1b[6n" in text:  # blessed asks where the cursor is, and waits
                self.type("\x1b[1;1R")

    def expect_restored(self, exit_code):
        self.expect(re.escape(LEAVE_FULL_SCREEN))
        assert self.process.wait(20) == exit_code
        assert SHOW_CURSOR in self.output
        assert termios.tcgetattr(self.tty) == self.modes


@pytest.fixture
def start():
    sessions = []

    def start(size=(24, 80), options=(), **env):
        sessions.append(Session(size, {"SSH_CONNECTION": "no display", **env}, options))
        return sessions[-1]

    yield start
    for session in sessions:
        session.process.kill()
        session.process.wait()
        os.close(session.keyboard)
        os.close(session.tty)


def test_without_a_display_the_terminal_takes_over_and_plays_without_colour(start):
    session = start(NO_COLOR="1")
    session.expect(r"(?s)\+-{64}\+.*@ @")
    session.type(" ")
    session.expect(r"\* \* @  ")
    session.output = ""
    session.type("\x1b[A")
    session.expect(r"\| {20,}@ {9,}\|")
    assert not re.search(r"\x1b\[[34]\d", session.output)
    session.type("\x1b")
    session.expect_restored(0)


def test_colour_help_and_ctrl_c(start):
    session = start()
    session.expect(r"\x1b\[48;5;40m")
    session.type("H")
    session.expect("reset the board")
    session.type("\x03")
    session.expect_restored(130)


def test_a_small_terminal_says_so_and_is_restored_after_a_kill(start):
    session = start(size=(10, 40))
    session.expect("Enlarge to 66x19")
    session.process.terminate()
    session.expect_restored(128 + signal.SIGTERM)


@pytest.mark.parametrize(
    ("encoding", "row"), [("utf-8", "\\|(?=.*[\u2801-\u28ff]).{64}\\|"), ("ascii", "@ @")]
)
def test_an_oled_is_braille_if_the_terminal_can_take_it(start, tmp_path, encoding, row):
    config = tmp_path / "deck.json"
    config.write_text('{"panel": {"type": "ssd1306"}}')
    session = start((19, 66), ("--config", config), NO_COLOR="1", PYTHONIOENCODING=encoding)
    session.expect(row)
    session.type("x")
    session.expect_restored(0)


@pytest.mark.parametrize("way", sample(["x", "\x03", signal.SIGTERM, signal.SIGHUP], quick=["x"]))
def test_a_game_that_is_left_is_offered_again(start, user_data, way):
    session = start(options=("--mode", "wrap"))
    session.expect("WASD steer")
    if isinstance(way, str):
        session.type(way)
    else:
        session.process.send_signal(way)
    session.expect(re.escape(LEAVE_FULL_SCREEN))
    session.process.wait(20)
    assert boot(user_data).state == "resume"


def test_losing_focus_pauses_and_the_folder_is_locked_until_the_process_dies(
    start, user_data, capsys
):
    session = start(options=("--mode", "wrap"))
    session.expect("WASD steer")
    session.type("\x1b[O")
    session.expect("Paused")
    second = ["sim", "--headless", "--data", str(user_data)]
    assert cli.main(second) == 1
    assert "in use by another simulator" in capsys.readouterr().err
    session.process.kill()
    session.process.wait()
    assert cli.main(second) == 0
    assert "state=resume" in capsys.readouterr().out


def test_pastes_and_unknown_sequences_are_not_keys(start):
    session = start(options=("--mode", "wrap"))
    session.expect(r"(?s)\?2004h.*Score \d+.*WASD steer")
    session.type("\x1b[200~git pull origin\rx \x1b[A\x03")
    session.type("rx\x1b[201~\x1b[99x\x1b[?1;2r\x1bOx\x1b]11;rgb:0/0/0\x07\x1bx\x1b[M xr\x1b[[x")
    session.type("\x1bP>|xterm\x1b\\\x1b[<0;1;1M\x1b\x1b[A ")
    session.expect("Paused")
    assert "Space starts" not in session.output
    session.type("x")
    session.expect_restored(0)
    assert "\x1b[?2004l" in session.output


def test_a_terminal_that_gets_too_small_pauses_and_takes_no_keys(start):
    session = start(options=("--mode", "wrap"))
    session.expect("WASD steer")
    termios.tcsetwinsize(session.tty, (24, 50))
    session.expect("Enlarge")
    session.type(" ")
    termios.tcsetwinsize(session.tty, (24, 40))
    session.expect("(?s)Enlarge.*Enlarge")
    termios.tcsetwinsize(session.tty, (24, 80))
    session.expect("Paused")


@pytest.mark.parametrize("stop", ["SIGTSTP", "SIGSTOP"])
def test_after_fg_the_game_is_paused_and_redrawn_and_the_keys_work(start, stop):
    session = start(options=("--mode", "wrap"))
    session.expect("WASD steer")
    session.process.send_signal(getattr(signal, stop))
    if stop == "SIGTSTP":
        session.expect(re.escape(LEAVE_FULL_SCREEN))
    os.waitpid(session.process.pid, os.WUNTRACED)
    termios.tcsetattr(session.tty, termios.TCSANOW, session.modes)  # as a shell does
    session.output = ""
    session.process.send_signal(signal.SIGCONT)
    session.expect(r"(?s)\+-{64}\+.*Paused")
    session.output = ""
    session.type("x")
    session.expect_restored(0)


def test_endless_printing_keeps_only_its_latest_lines():
    printed = _Latest()
    for number in range(100_000):
        print(f"line {number}", file=printed)
    note, *lines = printed.getvalue().splitlines()
    assert "left out" in note
    assert 5000 < len(lines) < 25_000
    assert lines == [f"line {number}" for number in range(100_000 - len(lines), 100_000)]


def test_a_latin_1_key_is_passed_over_and_an_odd_name_is_shown_as_text(start, tmp_path):
    program = tmp_path / "迷\x1b[5m.py"
    program.write_text("oops")
    session = start(options=(program,), PYTHONUTF8="1", PYTHONIOENCODING="ascii")
    session.expect("(?s)Esc quit.*" + re.escape(r"\u8ff7\x1b[5m.py"))
    os.write(session.keyboard, b"\xe9x")
    session.expect_restored(1)
    session.expect("stopped with the error above")
    assert "\x1b[5m" not in session.output
