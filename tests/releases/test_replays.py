"""Each recording gives the games that it gave when it was made, and so do today's rules."""

from pathlib import Path

import pytest

from host_sim.recording.checks import position
from snake.rules import specials
from snake.rules.dice import Dice
from snake.rules.game import Game
from snake.rules.maze import Maze
from snake.rules.modes import DIFFICULTIES, MODES, Mode, mode_named
from tests.support.game_log import game_log
from tests.support.sampling import sample

HERE = Path(__file__).parent
REPLAYS = sorted(HERE.glob("*/replays/*.txt"))
QUICK_OF_1_2_0 = ("arcade", "initials-typed", "own-levels", "resumed", "ssd1309", "versus")
QUICK = [path for path in REPLAYS if path.parts[-3] != "1.2.0" or path.stem in QUICK_OF_1_2_0]
RELEASED_KINDS = ("BONUS", "SLOW", "SHRINK", "GHOST")


class TodaysRules:
    """Gives each game of a release's firmware a twin, a Game of today that makes the same turns."""

    def __init__(self):
        self.steps = 0
        self.differences = []
        self._busy = False  # inside a method of the release's Game, which may call another

    def follow(self, released_class):
        for name in ("__init__", "enter", "new_round", "step"):
            setattr(released_class, name, self._with_twin(name, getattr(released_class, name)))

    def _with_twin(self, name, method):
        def call(game, *arguments):
            if self._busy:
                return method(game, *arguments)
            expected = self._call_twin(name, game, *arguments)
            self._busy = True
            outcome = method(game, *arguments)
            self._busy = False
            if name == "step" and game.twin:
                self.steps += 1
                if (expected, *seen(game.twin)) != (outcome, *seen(game)):
                    self.differences.append((game.mode.name, seen(game), seen(game.twin)))
                    game.twin = None
            return outcome

        return call

    def _call_twin(self, name, game, *arguments):
        if name == "__init__":
            game.twin = make_twin(*arguments)
        elif game.twin and name == "step":
            for snake, released in zip(game.twin.snakes, game.snakes, strict=True):
                snake.aim = released.aim
            return game.twin.step()
        elif game.twin:
            getattr(game.twin, name)(*map(make_maze, arguments))
        return None


def make_twin(mode, difficulty, dice, maze=None):
    if dice.state == Dice(0).state:  # a paused game is being rebuilt: test_saves.py has those
        return None
    twin_dice = Dice(0)
    twin_dice.restore(dice.state)
    twin_mode = Mode(**vars(mode)) if mode.adjustable else mode_named(mode.name)
    return Game(twin_mode, DIFFICULTIES[difficulty.name], twin_dice, make_maze(maze))


def make_maze(maze):
    return maze and Maze(**vars(maze))


def seen(game):
    return position(game), game.period_ms, game.dice.state


@pytest.mark.parametrize(
    "replay", sample(REPLAYS, QUICK), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)
def test_the_same_moves_food_and_scores_on_its_release_and_by_todays_rules(
    replay, monkeypatch, capsys
):
    # One more kind of special would change which of them the dice pick.
    released = tuple(kind for kind in specials.KINDS if kind.name in RELEASED_KINDS)
    monkeypatch.setattr(specials, "KINDS", released)
    today = TodaysRules()
    assert game_log(replay, today.follow) == replay.with_suffix(".games").read_text()
    assert capsys.readouterr().err == ""
    assert today.differences == []
    assert today.steps or replay.stem in ("click-on-level-card", "resumed")  # no new game moves


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0", "1.2.0"])
def test_every_released_mode_has_a_replay(release):
    names = {path.stem for path in (HERE / release / "replays").iterdir()}
    assert names >= {mode.name for mode in MODES[:10]} - {"steady"}  # which came with 1.3.0
