"""A deck.json that release 1.2.0 read without a fault describes the same board today."""

import json
import re
from pathlib import Path

import pytest

from tests.support.board_files import put
from tools.board.connection import connect

FILES = sorted(Path(__file__).with_name("1.2.0").glob("deck-json/*.txt"))


def expect_as_released(config, path):
    """A later release may add keys."""
    for name, released in json.loads(path.with_suffix(".json").read_text()).items():
        found = config[name]
        if isinstance(released, dict):
            found = {key: found[key] for key in released}
        # As text, since 500.0 == 500 and True == 1.
        assert repr(found) == repr(released), f"{name} in {path.name}"


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_on_the_pc(run, path):
    options = ("--headless", "--seconds", 0.01, "--record", "game.txt")
    code, said = run("sim", None, "--config", path, *options)
    assert code == 0, said
    (config,) = re.findall(r"(?m)^@config (.*)", Path("game.txt").read_text())
    expect_as_released(json.loads(config), path)


@pytest.mark.slow
def test_on_micropython(new_board, run):
    """Its `json` and its text differ from the PC's."""
    board = new_board()
    assert run("flash", board)[0] == 0
    for path in FILES:
        if path.stem == "s3":  # this board has the other chip
            continue
        put(board, {"/deck.json": path.read_bytes()})
        with connect(board.port) as link:
            link.exec("import deck.config")
            config = link.eval("deck.config.load()")
        assert "fault" not in config, path.name
        expect_as_released(config, path)
