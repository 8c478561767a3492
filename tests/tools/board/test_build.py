import re

import pytest

from tools.board.build import FIRMWARE, compile_firmware, read_files, top_modules
from tools.common.errors import UserError


def test_modules_become_bytecode_that_names_no_host_path(tiny_game, tmp_path):
    source = tiny_game(1)
    (source / "snake/__pycache__").mkdir()
    for litter in "snake/__pycache__/a.pyc", ".DS_Store", "main.py~":
        (source / litter).write_text("")
    compile_firmware(tmp_path / "out")
    files = read_files(tmp_path / "out")
    assert list(files) == ["main.py", "snake/__init__.mpy", "snake/level.txt"]
    assert len(list((tmp_path / "out").rglob("*"))) == len(files) + 1
    assert files["main.py"] == (source / "main.py").read_bytes()
    assert files["snake/__init__.mpy"].startswith(b"M\x06\x00")
    assert b"my games" not in files["snake/__init__.mpy"]


def test_a_syntax_error_names_the_file_and_line(tiny_game, tmp_path):
    (tiny_game(1) / "snake/bad.py").write_text("\ndef\n")
    with pytest.raises(UserError, match=r"(?s)firmware/snake/bad\.py.*bad\.py., line 2"):
        compile_firmware(tmp_path / "out")


@pytest.mark.parametrize(
    "file", ["tools/board/scripts/launcher.py", "host_sim/portable/native_runtime.py"]
)
def test_code_that_cannot_ask_the_pc_lists_every_top_module(file):
    (listed,) = re.findall(r'\(.*"deck", "snake".*\)', (FIRMWARE.parent / file).read_text())
    assert [name for name in top_modules() if f'"{name.removesuffix(".py")}"' not in listed] == []
