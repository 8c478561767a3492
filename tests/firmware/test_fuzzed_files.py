"""Any bytes give a value or our own error, and the same one on a board as on a PC."""

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.on_micropython import fuzz_readers
from tests.support.native import run_micropython


@pytest.mark.slow
def test_both_pythons_give_the_same_verdicts(micropython):
    load = Runtime().boot(fake_modules(Board(), 0))
    here = list(fuzz_readers.verdicts(load, FIRMWARE, 1, 60))
    assert len({tuple(verdict.split()[:2]) for verdict in here}) == 8  # each accepts and refuses
    there = run_micropython(micropython, fuzz_readers.__file__, 1, 250).splitlines()
    assert there[: len(here)] == here
