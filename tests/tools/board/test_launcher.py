from pathlib import Path

import pytest

from tests.support.board_files import put
from tools.board import build, storage
from tools.board.connection import connect

FAIL_ONCE = """
calls = []
key = PackedFolder._key
def failing_key(self, path):
    calls.append(path)
    if len(calls) == {call}:
        raise {error}
    return key(self, path)
PackedFolder._key = failing_key
"""


def test_the_launcher_of_1_2_0_is_known():
    assert storage.is_launcher(Path(__file__).with_name("launcher-1.2.0.txt").read_bytes())


@pytest.mark.parametrize("error", ["KeyboardInterrupt", "MemoryError"])
def test_an_error_while_an_import_looks_for_its_file_is_no_missing_module(new_board, error):
    board = new_board()
    put(board, {"/pack": build.pack({"dot.mpy": build.bytecode("dot.py", b"SIZE = 3")})})
    for call in 1, 3, 5:  # in the stat of dot, of dot.py and of dot.mpy
        with connect(board.port) as link:
            storage.mount_game(link, "/pack")
            link.exec(FAIL_ONCE.format(call=call, error=error))
            assert error.encode() in link.exec_raw("import dot")[1]
            assert link.eval("__import__('dot').SIZE") == 3
            assert b"ImportError" in link.exec_raw("import absent")[1]
