import re
import shlex
import subprocess
import sys

import pytest

from snake import VERSION
from tests.support.board_files import files_on, put
from tests.support.native import ROOT
from tests.tools.board.install.test_game_on_board import shows_title
from tools.board.build import FIRMWARE, read_files
from tools.maintain import mip_package


def test_package_json_is_current():
    assert mip_package.PATH.read_text() == mip_package.contents(), "run `make mip`"


@pytest.mark.slow
def test_the_manuals_mip_command_installs_a_game_that_boots(new_board, run):
    board = new_board()
    line = re.search(r"(?m)^mpremote .*mip install .*", (ROOT / "docs/installing.md").read_text())
    command = ["mpremote", "connect", board.port, *shlex.split(line[0])[1:]]
    subprocess.run([sys.executable, "-m", *command], cwd=ROOT, check=True, timeout=120)
    board.wait_until(lambda: shows_title(board))

    board.type(b"\x03")
    board.wait_until(lambda: board.at_repl and board.console.endswith(b">>> "))
    board.type(b"from snake.files.library import find; len(find('levels')), len(find('skins'))\r")
    counts = tuple(len(read_files(FIRMWARE / kind)) for kind in ("levels", "skins"))
    board.wait_until(lambda: str(counts).encode() in board.console)

    said = " ".join(run("doctor", board)[1].split())
    assert f"{VERSION} copied to /lib;" in said
    assert "Nothing is off" in said
    assert set(files_on(board)) == {"main.py", *(f"lib/{name}" for name in read_files(FIRMWARE))}

    put(board, {"/snake.py": b"print('my first game')"})
    said = " ".join(run("doctor", board)[1].split())
    assert "/snake.py is imported in place of" in said
    assert "ImportError" in said
