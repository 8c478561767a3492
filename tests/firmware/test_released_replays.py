"""Replays that were recorded with release 1.0.0 give the games that they gave then.

The files in replays/ never change. Each NAME.games was written by tests/support/game_log.py.
"""

from pathlib import Path

import pytest

from snake.rules.modes import MODES
from tests.support.game_log import game_log

FOLDER = Path(__file__).parents[1] / "releases/1.0.0/replays"
REPLAYS = [path for path in sorted(FOLDER.glob("*.txt")) if path.name[:5] not in ("click", "rando")]


@pytest.mark.parametrize("replay", REPLAYS, ids=lambda path: path.stem)
def test_the_same_moves_food_and_scores(replay):
    assert game_log(replay.read_text()) == replay.with_suffix(".games").read_text()


def test_every_released_mode_has_a_replay():
    assert {path.stem for path in REPLAYS} >= {mode.name for mode in MODES[:9]}
