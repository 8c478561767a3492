import pytest

from snake.rules import game as rules
from snake.rules.field import DOWN, EMPTY, FOOD, LEFT, NOWHERE, RIGHT, SPECIAL, UP, WALL
from snake.rules.maze import Maze
from snake.rules.modes import MODES, Mode
from snake.rules.specials import KINDS
from tests.support.cycle import cycle_heading
from tests.support.games import body, drive, move_food, new_game


def test_a_misspelt_rule_raises():
    with pytest.raises(AttributeError):
        Mode("new", warps=True)


@pytest.mark.parametrize("name", ["wrap", "arcade", "big", "custom"])
def test_outside_classic_a_snake_of_four_can_circle_a_square(name):
    game = new_game(name, start_length=4)
    move_food(game, 0)
    assert {drive(game, turn) for turn in [UP, LEFT, DOWN, RIGHT] * 3} == {rules.MOVED}


def test_the_edges_join_up():
    game = new_game("wrap")
    move_food(game, 0)
    drive(game, *[RIGHT] * 17, *[UP] * 9)
    assert body(game)[0] == (1, 15)


@pytest.mark.parametrize(("difficulty", "ms"), [("easy", 280), ("normal", 200), ("hard", 140)])
def test_difficulty_sets_the_speed(difficulty, ms):
    assert new_game("classic", difficulty).period_ms == ms


def test_easy_waits_one_move_before_each_crash():
    game = new_game("classic", "easy")
    move_food(game, 0)
    assert drive(game, *[RIGHT] * 16) == rules.SPARED
    assert drive(game, *[DOWN] * 8) == rules.SPARED
    assert game.step() == rules.GAME_OVER


def duel(first, second):
    game = new_game("versus")
    game.clear()
    for snake, (head, heading) in zip(game.snakes, (first, second), strict=True):
        snake.lay(game.field, head, heading, 3)
    return game


@pytest.mark.parametrize("gap", [1, 2], ids=["swap cells", "meet in one"])
@pytest.mark.parametrize("order", [1, -1])
def test_heads_that_meet_draw(gap, order):
    game = duel(*[(110, RIGHT), (110 + gap, LEFT)][::order])
    assert game.step() == rules.ROUND_OVER
    assert [(snake.crashed, snake.wins) for snake in game.snakes] == [(True, 0)] * 2


@pytest.mark.parametrize("order", [1, -1])
def test_either_snake_may_follow_the_others_tail(order):
    game = duel(*[(110, RIGHT), (113, RIGHT)][::order])
    assert game.step() == rules.MOVED
    assert sum(thing > SPECIAL for thing in game.field.cells) == 6


def test_the_two_start_as_mirror_images():
    game = new_game("versus")
    assert body(game, 1) == [(31 - x, 15 - y) for x, y in body(game, 0)]


def arcade_after_eating(name, length=3):
    game = new_game("arcade", start_length=length)
    move_food(game, 0)
    game.specials.kind = next(kind for kind in KINDS if kind.name == name)
    game.specials.cell = game.snakes[0].head + 1
    game.field.put(game.specials.cell, SPECIAL)
    assert game.step() == rules.ATE_SPECIAL
    return game


def test_slow_lasts_eight_seconds():
    game = arcade_after_eating("SLOW")
    slowed = 0
    while game.period_ms == 320:
        slowed += 320
        drive(game, cycle_heading(game.snakes[0].head, 32, 16))
    assert (slowed, game.period_ms) == (8000, 200)


def test_a_ghost_passes_through_itself_and_leaves_no_trace():
    game = arcade_after_eating("GHOST", length=8)
    assert drive(game, UP, LEFT, DOWN, *[DOWN] * 6, *[LEFT] * 8) == rules.MOVED
    assert sum(thing > SPECIAL for thing in game.field.cells) == 8


def test_every_kind_appears_and_goes_again_if_it_is_left():
    game, seen = new_game("arcade"), set()
    for _ in range(40):
        while game.specials.cell == NOWHERE:
            game.specials.advance(200, game.field, game.dice)
        seen.add(game.specials.kind)
        cell = game.specials.cell
        game.specials.advance(7999, game.field, game.dice)
        assert game.field.cells[cell] == SPECIAL
        game.specials.advance(1, game.field, game.dice)
        assert game.field.cells[cell] == EMPTY
    assert seen == set(KINDS)


def test_food_appears_only_where_the_snake_can_get_in_and_out():
    picture = "oo>oo#.." "ooooo#.." "#.#o####" "#.#o#ooo" "###ooo#o" ".#..#ooo"  # fmt: skip
    maze = Maze("", bytes(symbol == "#" for symbol in picture), 2, RIGHT, 50, False)
    game = new_game("levels", maze=maze, width=8, height=6)
    game.clear()
    served = set()
    while game.field.free_count:
        served.add(game.field.scatter(SPECIAL, game.dice))
    assert served == {at for at, symbol in enumerate(picture) if symbol in "o>"}


def test_the_released_modes_keep_their_names_and_order():
    names = "classic wrap levels arcade versus coop cpu big steady custom"
    assert [mode.name for mode in MODES[:10]] == names.split()


def test_a_tail_does_not_give_way_when_its_snake_is_eating():
    game = duel((110, RIGHT), (113, RIGHT))
    game.field.put(114, FOOD)
    game.foods[0] = 114
    assert game.step() == rules.ROUND_OVER
    assert [snake.wins for snake in game.snakes] == [0, 1]


def test_a_new_life_starts_slowly_again():
    game = new_game("coop")
    move_food(game, game.snakes[0].head + 1)
    assert (game.step(), game.period_ms) == (rules.ATE, 197)
    game.new_round()
    assert game.period_ms == 200


def test_each_maze_asks_for_its_own_points_on_top_of_the_score():
    maze = Maze("", bytes(512), 110, RIGHT, 20, False)
    game = new_game("levels", maze=maze)
    for _ in range(2):
        for outcome in (rules.ATE, rules.PASSED):
            move_food(game, game.snakes[0].head + 1)
            assert game.step() == outcome
        game.enter(maze)


def test_a_maze_is_full_when_only_its_walls_are_left():
    maze = Maze("", bytes(24) + bytes([1] * 6), 2, RIGHT, 999, False)
    game = new_game("levels", maze=maze, width=6, height=5)
    outcome = rules.MOVED
    while outcome in (rules.MOVED, rules.ATE) and game.snakes[0].length < 24:
        outcome = drive(game, cycle_heading(game.snakes[0].head, 6, 4))
    assert (outcome, game.snakes[0].length) == (rules.FILLED, 24)


def test_a_mode_with_specials_and_lives_starts_each_life_without_one():
    game = new_game("arcade", lives=2)
    game.specials.advance(game.specials.left_ms, game.field, game.dice)
    assert SPECIAL in game.field.cells
    game.new_round()
    assert SPECIAL not in game.field.cells
    assert game.specials.cell == NOWHERE


def test_a_mode_with_specials_and_mazes_takes_none_into_the_next_maze():
    game = new_game("arcade")
    game.specials.advance(game.specials.left_ms, game.field, game.dice)
    walls = bytearray(game.field.size)
    walls[game.specials.cell] = 1
    game.enter(Maze("NEXT", bytes(walls), game.snakes[0].head, RIGHT, 50, wraps=False))
    game.specials.advance(game.specials.left_ms, game.field, game.dice)
    assert game.field.cells[walls.index(1)] == WALL
