"""The manual's way to install with mpremote alone."""

import compileall
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.support.board_files import FOREIGN, files_on, put
from tests.support.native import ROOT
from tests.tools.board.install.test_game_on_board import shows_title
from tools.board.storage import digest

PAGES = (ROOT / "README.md").read_text() + (ROOT / "docs/installing.md").read_text()
LINES = sorted(set(re.findall(r"(?m)^mpremote .* reset$", PAGES)))


@pytest.mark.slow
@pytest.mark.parametrize("own", [{}, {"main.py": FOREIGN, "skins/classic.txt": b"body: R"}])
@pytest.mark.parametrize("line", LINES, ids=lambda line: "mip" if " mip " in line else "cp")
def test_the_line_as_typed_installs_the_game_and_loses_nothing(new_board, tmp_path, line, own):
    shutil.copytree(ROOT / "firmware", tmp_path / "firmware")
    shutil.copytree(ROOT / "tools/board/scripts", tmp_path / "tools/board/scripts")
    shutil.copy(ROOT / "package.json", tmp_path)
    compileall.compile_dir(tmp_path / "firmware", quiet=1)  # __pycache__, as in a used checkout
    board = new_board()
    put(board, {f"/{name}": data for name, data in own.items()})
    # mpremote finds only USB ports by itself.
    on_board = shlex.join([sys.executable, "-m", "mpremote", "connect", board.port])
    script = f'mpremote() {{ {on_board} "$@"; }}\n{line}'
    for _ in range(2 if own else 1):
        subprocess.run(script, shell=True, cwd=tmp_path, check=True, timeout=180)
        board.wait_until(lambda: shows_title(board))
    files = files_on(board)
    replaced = own.keys() & {"main.py"} if " mip " in line else own.keys()
    assert {name for name in files if ".old" in name} == {f"{name}.old1" for name in replaced}
    for name, data in own.items():
        assert files[f"{name}.old1" if name in replaced else name] == digest(data)
