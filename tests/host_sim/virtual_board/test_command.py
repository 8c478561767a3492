import os
import re
import select
import subprocess
import sys

import pytest

from tools import cli

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, "-c", "import sys, tools.cli; sys.exit(tools.cli.main(sys.argv[1:]))"]
# Lights one LED, and a second one for good once A has been pressed.
PROGRAM = """
import sys, time
from machine import Pin
board = sys.modules['host_sim.virtual_board.boot'].board
a = Pin(32, Pin.IN, Pin.PULL_UP)
board.frame = lambda: b'\\1' + bytes(511)
while a.value():
    time.sleep_ms(5)
board.frame = lambda: b'\\1\\2' + bytes(510)
"""


def test_in_a_terminal_it_shows_the_port_and_the_panel_and_takes_keys(micropython, tmp_path):
    screen, terminal = os.openpty()
    image = tmp_path / "flash.img"
    shown = ""

    def wait_for(pattern):
        nonlocal shown
        while not (found := re.search(pattern, shown)):
            assert select.select([screen], [], [], 20)[0], shown
            shown += os.read(screen, 4096).decode()
        return found

    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "80", "LINES": "24"}
    pytest.importorskip("termios").tcsetwinsize(terminal, (24, 80))
    command = [*COMMAND, "virtual-board", "--paced", "--image", image]
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, env=env) as board:
        try:
            port = wait_for(r"(?s)\+---.*snake flash --port (\S+)\s")[1]
            client = [sys.executable, "-m", "mpremote", "connect", port]
            subprocess.run([*client, "exec", "--no-follow", PROGRAM], check=True, timeout=30)
            wait_for(r"\|#   ")
            os.write(screen, b" ")
            wait_for(r"\|# \* ")
            second = subprocess.run(command, capture_output=True, check=False, timeout=30)
            assert b"Another virtual board is using" in second.stderr
            os.write(screen, b"x")
            assert board.wait(20) == 0
        finally:
            board.kill()
            os.close(screen)
            os.close(terminal)
    assert b"littlefs" in image.read_bytes()
    assert image.stat().st_mode & 0o077 == 0
    assert not os.path.lexists(port)


@pytest.mark.parametrize(
    "content",
    [
        b"my notes on littlefs",
        b"data" * 4096,
        b"my notes on littlefs and FAT".ljust(4096),
        b"\xff" * 8192 + b"data" * 1024,
    ],
    ids=["text", "blocks", "a block of text", "blank at first"],
)
def test_a_file_that_is_no_image_is_left_alone(micropython, tmp_path, capsys, content):
    path = tmp_path / "notes"
    path.write_bytes(content)
    assert cli.main(["virtual-board", "--image", str(path)]) == 1
    assert "is not a virtual board's flash" in capsys.readouterr().err
    assert path.read_bytes() == content


@pytest.mark.parametrize("fat", [False, True])
def test_a_used_image_is_taken_again(micropython, tmp_path, fat):
    from host_sim.virtual_board.supervisor import Model, VirtualBoard
    from tools.commands.virtual_board import _claim_image

    image, model = tmp_path / "flash.img", Model(fat=fat)
    for _ in range(2):
        with _claim_image(image, model.blocks), VirtualBoard(micropython, image, model) as board:
            board.wait_until(lambda: board.at_repl)
        assert image.read_bytes().strip(b"\xff")


def test_an_image_that_cannot_be_made_is_explained(micropython, tmp_path, capsys):
    assert cli.main(["virtual-board", "--image", str(tmp_path / "absent/flash.img")]) == 1
    assert "No such file or directory" in capsys.readouterr().err


def test_windows_is_told_that_it_cannot_run_one(monkeypatch, capsys):
    from tools.commands import virtual_board

    monkeypatch.setattr(virtual_board.sys, "platform", "win32")
    assert cli.main(["virtual-board"]) == 1
    assert "Windows cannot run the virtual board" in capsys.readouterr().err
