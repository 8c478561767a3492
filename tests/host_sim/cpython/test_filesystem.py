"""The stand-in for the flash, against real littlefs."""

import pytest

from host_sim.cpython.filesystem import FileSystem
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED
from tests.support.native import run_micropython

STEPS = """
def write(path):
    with open(path, "wb") as file:
        return file.write(b"four")
for step in (
    "os.mkdir('/a')", "os.mkdir('/a')", "os.mkdir('/b/c')", "write('/b/c')", "write('/a/f')",
    "os.stat('/a')[0]", "os.stat('/a/f')[:7]", "os.stat('/a/../a/f')[6]", "os.stat('/A/f')",
    "open('/a/F')", "open('/a')", "write('/a')", "write('/a/f/g')", "write('/' + 'n' * 300)",
    "write('/a/Z')", "[entry[:3] for entry in os.ilistdir('/a')]", "next(os.ilistdir('/'))[0]",
    "os.ilistdir('/b')", "os.ilistdir('/a/f')", "os.rename('/a/Z', '/a/f')", "os.stat('/a/Z')",
    "os.rename('/a/Z', '/a/f')", "os.remove('/a')", "os.remove('/a/f')", "os.remove('/a/f')",
    "os.remove('/a')",
):
    try:
        print(step, eval(step))
    except OSError as error:
        print(step, type(error).__name__, error.errno, error.args[0])
"""
MOUNT = """
import os, sys
from host_sim.virtual_board.boot import _mount_flash
_mount_flash(sys.argv[1], False)
"""


def test_it_answers_as_littlefs_does(micropython, tmp_path, capsys):
    (tmp_path / "root").mkdir()
    (tmp_path / "image").write_bytes(ERASED * BLOCK_SIZE * 16)
    (tmp_path / "steps.py").write_text(MOUNT + STEPS)
    files = FileSystem(tmp_path / "root")
    exec(STEPS, {"os": files, "open": files.open})
    there = run_micropython(micropython, tmp_path / "steps.py", tmp_path / "image")
    assert capsys.readouterr().out.splitlines() == there.splitlines()


@pytest.mark.parametrize("path", ["saves/a", "/game/new.txt", "/saves/../game/new.txt"])
def test_a_write_cannot_reach_the_working_copy(tmp_path, path):
    with pytest.raises(ValueError, match=path.split("..")[-1]):
        FileSystem(tmp_path).open(path, "w")
