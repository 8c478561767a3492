import pytest

from host_sim.cpython.runtime import FIRMWARE
from snake.files.level import read_level
from snake.rules.modes import Mode
from tests.support.flights import Beginner, Greedy, autopilots, fly, new_game, rival_wins

LEVELS = sorted((FIRMWARE / "levels").glob("*.txt"))


@pytest.mark.parametrize("path", LEVELS, ids=lambda path: path.stem)
def test_each_shipped_level_can_be_passed_without_a_crash(path):
    game = new_game("levels", 1, "hard", read_level(path.read_bytes(), path.stem))
    fly(game, autopilots(game), limit=2000)
    assert game.score >= game.target > 0
    assert game.lives == game.mode.lives


def test_both_snakes_feed_in_coop():
    game = new_game("coop", 1)
    fly(game, autopilots(game), limit=300)
    assert game.lives == game.mode.lives
    assert min(snake.length for snake in game.snakes) >= 10


@pytest.mark.parametrize("thinks", [0, 3])
def test_it_feeds_on_an_odd_field_with_little_time_to_think(thinks):
    game = new_game(Mode("custom", width=15, height=9), 1)
    fly(game, autopilots(game), limit=200, thinks=thinks)
    assert game.score >= 100


@pytest.mark.slow
def test_the_hard_rival_beats_a_greedy_player():
    assert rival_wins(Greedy, "hard", range(2)) == 2


@pytest.mark.slow
def test_a_beginner_can_beat_the_easy_rival_but_not_the_normal_one():
    assert rival_wins(Beginner, "easy", range(3)) < 3
    assert rival_wins(Beginner, "normal", range(2)) == 2


def test_pilots_leave_the_games_dice_alone():
    game = new_game("versus", 1)
    state = game.dice.state
    for pilot in autopilots(game):
        pilot.think()
        pilot.steer()
    assert game.dice.state == state
