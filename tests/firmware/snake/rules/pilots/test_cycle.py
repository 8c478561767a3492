import pytest

from snake.rules.field import DOWN, LEFT, UP
from snake.rules.modes import Mode
from tests.support.flights import autopilots, fly, new_game
from tests.support.sampling import sample


def fills(game):
    moves = fly(game, autopilots(game), thinks=0)
    assert game.snakes[0].length == game.field.size
    return moves


@pytest.mark.slow
def test_it_fills_classic_in_time():
    moves = [fills(new_game("classic", seed)) for seed in range(3)]
    assert sum(moves) / len(moves) <= 35_000


@pytest.mark.parametrize("mode", sample(["wrap", "big", "arcade"], quick=["wrap", "big"]))
def test_it_fills_the_other_open_modes(mode):
    fills(new_game(mode, 1))


@pytest.mark.parametrize(("width", "height"), [(10, 10), (16, 8), (8, 6), (6, 7)])
@pytest.mark.parametrize("foods", [1, 2, 5])
@pytest.mark.parametrize("start_length", [1, 2, 20])
def test_it_fills_custom_fields(width, height, foods, start_length):
    rules = {"foods": foods, "start_length": start_length, "wraps": foods == 2}
    fills(new_game(Mode("custom", width=width, height=height, follows_tail=False, **rules), width))


def test_it_takes_over_from_a_player():
    game = new_game("big", 1)
    for heading in (DOWN, LEFT, LEFT, UP):
        game.snakes[0].steer(heading)
        game.step()
    fills(game)
