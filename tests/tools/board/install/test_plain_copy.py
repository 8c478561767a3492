"""The manual's way to install with mpremote alone."""

import compileall
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.board_files import FOREIGN, put
from tests.support.native import ROOT
from tests.tools.board.install.test_game_on_board import shows_title


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/installing.md"])
def test_the_line_as_typed_installs_a_game_that_boots(new_board, tmp_path, page):
    shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    compileall.compile_dir(tmp_path / "firmware", quiet=1)  # __pycache__, as in a used checkout
    board = new_board()
    put(board, {"/main.py": FOREIGN})
    line = re.search(r"(?m)^mpremote cp -r .*", (ROOT / page).read_text())[0]
    # mpremote finds only USB ports by itself.
    on_board = shlex.join([sys.executable, "-m", "mpremote", "connect", board.port])
    script = f'mpremote() {{ {on_board} "$@"; }}\n{line}'
    subprocess.run(script, shell=True, cwd=tmp_path, check=True, timeout=180)
    board.wait_until(lambda: shows_title(board))
