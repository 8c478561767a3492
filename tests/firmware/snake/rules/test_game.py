from collections import Counter

import pytest

from snake.rules.field import DOWN, EMPTY, FOOD, LEFT, NOWHERE, RIGHT, UP
from snake.rules.game import ATE, FILLED, GAME_OVER, MOVED
from tests.support.cycle import cycle_heading
from tests.support.games import body, drive, move_food, new_game


def follow_cycle(game):
    return drive(game, cycle_heading(game.snakes[0].head, game.field.width, game.field.height))


@pytest.fixture
def game():
    game = new_game("classic")
    move_food(game, 0)
    return game


def test_the_start(game):
    assert body(game) == [(16, 8), (15, 8), (14, 8)]
    assert (game.snakes[0].heading, game.score, game.period_ms) == (RIGHT, 0, 200)


def test_a_meal_adds_a_cell_and_ten_points(game):
    move_food(game, game.snakes[0].head + 1)
    assert game.step() == ATE
    assert body(game) == [(17, 8), (16, 8), (15, 8), (14, 8)]
    assert game.score == 10
    assert game.field.cells.count(FOOD) == 1


def test_the_period_falls_by_five_a_meal_and_rests_on_its_floor(game):
    for meals in range(1, 61):
        while follow_cycle(game) != ATE:
            pass
        assert game.period_ms == max(50, 200 - 5 * meals)


@pytest.mark.parametrize(
    ("turns", "last"),
    [([RIGHT], (31, 8)), ([UP], (16, 0)), ([DOWN], (16, 15)), ([UP, LEFT], (0, 7))],
)
def test_each_edge_ends_the_game(game, turns, last):
    drive(game, *turns)
    while (outcome := game.step()) == MOVED:
        pass
    assert (outcome, body(game)[0]) == (GAME_OVER, last)


def test_entering_the_tails_cell_is_a_crash(game):
    move_food(game, game.snakes[0].head + 1)
    assert drive(game, RIGHT, UP, LEFT, DOWN) == GAME_OVER


def test_two_turns_within_one_move_take_two_moves(game):
    game.snakes[0].steer(UP)
    game.snakes[0].steer(LEFT)
    assert [game.step(), game.step()] == [MOVED, MOVED]
    assert body(game) == [(15, 7), (16, 7), (16, 8)]


@pytest.mark.parametrize(
    ("pushes", "headings"),
    [
        ([LEFT], [RIGHT] * 3),
        ([UP, DOWN], [UP] * 3),
        ([RIGHT, UP, UP, RIGHT], [UP, RIGHT, RIGHT]),
        ([UP, RIGHT, DOWN], [UP, RIGHT, RIGHT]),
    ],
)
def test_reversals_repeats_and_a_third_turn_are_ignored(game, pushes, headings):
    for push in pushes:
        game.snakes[0].steer(push)
    for heading in headings:
        game.step()
        assert game.snakes[0].heading == heading


def test_the_last_free_cell_holds_the_food_and_eating_it_wins():
    game = new_game("classic", seed=3, width=6, height=4)
    while game.snakes[0].length < 23:
        assert follow_cycle(game) in (MOVED, ATE)
    assert EMPTY not in game.field.cells
    assert game.field.cells[game.foods[0]] == FOOD
    assert follow_cycle(game) == FILLED
    assert (game.snakes[0].length, game.score, game.foods[0]) == (24, 210, NOWHERE)


def test_food_is_uniform_over_the_free_cells():
    counts = Counter(
        new_game("classic", seed=seed, width=6, height=4).foods[0] for seed in range(4200)
    )
    assert set(counts) == set(range(24)) - {13, 14, 15}
    chi_squared = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert chi_squared < 45.3  # 20 degrees of freedom, p = 0.001
