"""Sprites, generators, tunes and saves on real MicroPython, 64-bit and 32-bit."""

import shutil

import pytest

from tests.support.native import ROOT, run_micropython, run_wasm

GAME = """
import json, struct
def update(deck):
    deck.save({"at": (1, 0.5)})
    deck.text("hi", 0, 0)
    deck.sprite(["r"], 31, 15)
"""


@pytest.fixture(params=[64, 32])
def passes(request, compiled, tmp_path):
    run, port = (run_wasm, "wasm") if request.param == 32 else (run_micropython, "micropython")
    port = request.getfixturevalue(port)

    def passes(check):
        said = run(port, "tests/on_micropython/for_games.py", compiled, tmp_path, check)
        return said.strip() == "passed"

    return passes


@pytest.mark.parametrize("check", ["sprites", "generator", "tune"])
def test_it_allocates_nothing(passes, check):
    assert passes(check)


def test_tuples_and_floats_come_back_equal(passes):
    assert passes("save")


def test_a_released_save_opens_unchanged(passes, tmp_path):
    (saves,) = ROOT.glob("tests/releases/1.2.0/backup/*/saves")
    shutil.copytree(saves, tmp_path / "saves")
    assert passes("released_save")


def test_our_modules_load_on_first_use_and_a_games_files_cannot_replace_theirs(passes, tmp_path):
    folder = tmp_path / "games/mine"
    folder.mkdir(parents=True)
    (folder / "main.py").write_text(GAME)
    for name in ("json", "struct", "binascii", "array"):
        (folder / f"{name}.py").write_text("mine = True")
    assert passes("own_modules")
