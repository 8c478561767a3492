"""What is loaded on demand is given back. The heap is weighed on 32-bit MicroPython."""

import json
import re
import struct
from itertools import pairwise
from types import SimpleNamespace
from typing import NamedTuple

import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.bench_top import wired_as
from tests.support.native import run_wasm

VISITS = 2 * ("levels", "title", "cpu", "title", "arcade", "title")
RARE = ("deck.config_file", "snake.rules.pilots", "snake.files.level")

# As on_demand.py is imported. The first two are from an emulator.
FREE_HEAP = {"WROOM": 146_880, "WROOM with Wi-Fi": 130_576, "crowded": 60_000, "PSRAM": 4_000_000}
WIDTH = struct.calcsize("P") // 4  # the firmware scales its sizes by the size of a pointer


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


def test_a_game_gives_its_heap_back(weights):
    """The first time, the names in the borrowed code are interned. That is for good."""
    booted, *visits = weights[len(VISITS) // 2 : -len(RARE)]
    away, back = visits[::2], visits[1::2]
    assert [weight.scene for weight in away] == ["level", "countdown", "play"]
    assert min(weight.heap for weight in away) > booted.heap + 4000
    assert {(weight.names, weight.scene) for weight in back} == {(booted.names, "title")}
    assert max(weight.heap for weight in back) < booted.heap + 100  # a setting's new value


def test_rare_modules_are_not_in_memory_on_the_title(weights):
    """To import one that is would cost nothing."""
    for module, (before, after) in zip(RARE, pairwise(weights[len(VISITS) :]), strict=True):
        assert after.heap > before.heap + 500, module


@pytest.mark.parametrize("chip", FREE_HEAP)
def test_a_boot_collects_every_8_kb_whatever_is_free_and_play_only_when_full(chip):
    never = -1
    thresholds = [never]
    collector = SimpleNamespace(
        collect=lambda: None,
        mem_free=lambda: FREE_HEAP[chip] * WIDTH,
        threshold=lambda size=None: thresholds.append(size) if size else thresholds[-1],
    )
    runtime = Runtime()
    load = runtime.boot({**fake_modules(Board(), 0, runtime.files), "gc": collector})
    app = load("snake").boot(load("deck").Deck())
    app.start("classic")
    assert set(thresholds) == {never, 8192 * WIDTH}
    assert thresholds[-1] == never
