"""Every command, whatever its output is connected to."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from blessed import Terminal

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.printable import printable
from tools import cli
from tools.common import console

COMMAND = [sys.executable, "-c", "from tools.launch import main; raise SystemExit(main())"]
LEVEL = FIRMWARE / "levels/01-garden.txt"
posix = pytest.mark.skipif(sys.platform == "win32", reason="it has other pipes and file names")


@pytest.fixture
def unread():
    """A pipe whose reader has left."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe:
        yield pipe


def start(*arguments, **streams):
    streams.setdefault("stderr", subprocess.PIPE)
    return subprocess.run([*COMMAND, *arguments], cwd=FIRMWARE.parent, timeout=60, **streams)


@pytest.mark.parametrize("arguments", [("check", LEVEL), ("--help",)])
def test_a_reader_that_leaves_gets_a_quiet_end(unread, arguments):
    done = start(*arguments, stdout=unread)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_exit_code_still_tells_of_a_bad_file(unread):
    assert start("check", LEVEL, "absent.txt", stdout=unread, stderr=unread).returncode == 1


@posix
def test_closed_streams_are_no_fault():
    done = start("sim", "--seconds", "0.1", preexec_fn=lambda: os.closerange(0, 2))
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_full_disk_is_named():
    with open("/dev/full", "w") as full:
        done = start("check", LEVEL, stdout=full)
    assert done.returncode == 1
    assert done.stderr.decode().splitlines() == [
        f"error: The output could not be written: {os.strerror(errno.ENOSPC)}. Send it elsewhere."
    ]


@pytest.mark.usefixtures("tiny_game")
def test_flash_finishes_with_nobody_reading(new_board, flash, unread, monkeypatch):
    board = new_board()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", unread)
        assert flash(board) == (0, "")
    assert "already has this version of Snake" in flash(board)[1]


def test_dev_stops_with_nobody_reading(new_board, run, unread, monkeypatch):
    board = new_board()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", unread)
        assert run("dev", board) == (141, "")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("é迷宫.txt", "é\\u8ff7\\u5bab.txt"),
        pytest.param("a\x1b[2J\r\x07.txt", "a\\x1b[2J\\r\\x07.txt", marks=posix),
        pytest.param("caf\udce9.txt", "caf\\udce9.txt", marks=posix),
    ],
)
def test_any_name_is_shown_as_text_on_a_cp1252_console(tmp_path, monkeypatch, name, shown):
    screen = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
    try:
        (tmp_path / name).write_bytes(LEVEL.read_bytes())
    except OSError:
        pytest.skip("this file system refuses the name")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", screen)
        patch.setattr(sys, "stderr", screen)
        assert cli.main(["check", str(tmp_path / name), f"absent-{name}"]) == 1
    text = screen.buffer.getvalue().decode("cp1252")
    assert f"{shown}: a good level" in text
    assert f"absent-{shown}" in text


@pytest.mark.parametrize("text", ["\r[##  ] 50%", "Played 1 of 2\r", "\r   \r", "a\tb\r\n迷宫\n"])
def test_progress_lines_and_ordinary_text_are_unchanged(text):
    assert printable(text, "utf-8") == text


@pytest.mark.parametrize("kind", ["xterm-256color", "screen", "tmux", "linux", "rxvt", "ansi"])
def test_our_colours_pass_and_a_colour_in_a_name_does_not(kind, run, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    term = Terminal(kind, force_styling=True)
    monkeypatch.setattr("tools.commands.check.Terminal", lambda: term)
    assert "\x1b" in term.green("**")
    _, said = run("check", None, LEVEL, "\x1b[8m##\x1b[0m.txt")
    assert term.green("**") in said
    assert "\\x1b[8m##\\x1b[0m.txt" in said


def test_a_program_on_a_board_keeps_its_colours(capsys):
    with console.safe_output(needs_reader=True):
        sys.stdout.buffer.write("\x1b[31mé".encode())
    assert capsys.readouterr().out == "\x1b[31mé"


def test_an_answer_in_another_encoding_is_read(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"s\xed\n"), "utf-8"))
    with console.safe_streams():
        assert input() == "s\ufffd"
