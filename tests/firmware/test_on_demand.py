"""What is loaded on demand is given back. The heap is weighed on 32-bit MicroPython."""

import json
import re
from itertools import pairwise
from typing import NamedTuple

import pytest

from tests.support.bench_top import wired_as
from tests.support.native import run_wasm

VISITS = ("down", "up", "levels", "title", "cpu", "title", "arcade", "title")
ONE_COLOR = "snake.view.one_color"
RARE = ("deck.config_file", "snake.scenes.menu", "snake.loader", "snake.files.level", ONE_COLOR)


class Weight(NamedTuple):
    names: int  # interned, and so never freed
    heap: int
    scene: str


@pytest.fixture(scope="module", params=["serial", "max7219"])
def panel(request):
    return request.param


@pytest.fixture(scope="module")
def weights(panel, wasm, compiled, tmp_path_factory):
    """After the boot, after each of VISITS, and after importing each of RARE."""
    root = tmp_path_factory.mktemp("board")
    board, deck_json = wired_as({"panel": {"type": panel}})
    (root / "deck.json").write_text(deck_json)
    (root / "wiring.json").write_text(json.dumps(board.wiring))
    said = run_wasm(wasm, "tests/on_micropython/weigh_steps.py", compiled, root, *VISITS, *RARE)
    found = re.findall(r"n_qstr=(\d+).*\nheap (\d+) (\w+)", said)
    assert len(found) == 1 + len(VISITS) + len(RARE)
    return [Weight(int(names), int(heap), scene) for names, heap, scene in found]


def test_the_menu_and_a_game_give_their_heap_back_and_leave_no_name(weights):
    booted, *visits = weights[: -len(RARE)]
    away, back = visits[::2], visits[1::2]
    assert [weight.scene for weight in away] == ["menu", "level", "countdown", "play"]
    assert min(weight.heap for weight in away) > booted.heap + 4000
    assert {(weight.names, weight.scene) for weight in back} == {(booted.names, "title")}
    assert max(weight.heap for weight in back) < booted.heap + 100  # a setting's new value


def test_rare_modules_are_not_in_memory_on_the_title(weights):
    """To import one that is would cost nothing."""
    for module, (before, after) in zip(RARE, pairwise(weights[len(VISITS) :]), strict=True):
        assert after.heap > before.heap + 500, module


def test_only_a_panel_of_one_colour_pays_for_the_names_of_its_view(weights, panel):
    before, after = weights[-2:]
    assert (after.names == before.names) == (panel == "max7219")
