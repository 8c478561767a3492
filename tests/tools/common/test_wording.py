import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tools.common import wording

TYPED = "my venv/bin/matrixdeck-snake"


@pytest.mark.parametrize(
    ("through_make", "on_path", "program"),
    [(True, False, "make"), (False, True, "matrixdeck-snake"), (False, False, f'"{TYPED}"')],
)
def test_a_command_is_named_as_the_last_was_typed(monkeypatch, through_make, on_path, program):
    if through_make:
        monkeypatch.setenv("MATRIXDECK_THROUGH_MAKE", "1")
    monkeypatch.setattr(sys, "argv", [TYPED])
    monkeypatch.setattr(shutil, "which", lambda _: on_path)
    fresh = {"__file__": wording.__file__}
    exec(Path(wording.__file__).read_text(), fresh)
    assert fresh["command"]("flash") == f"`{program} flash`"


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_says_that_it_was_used(tmp_path):
    shutil.copy(Path(wording.__file__).parents[2] / "Makefile", tmp_path)
    make = ["make", "-o", ".venv/has-board", "doctor", "SNAKE=env; :"]
    said = subprocess.run(make, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "MATRIXDECK_THROUGH_MAKE=1" in said
