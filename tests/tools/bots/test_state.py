import pytest

from tools.bots.controllers import (
    FIELD,
    HEADINGS,
    MODES,
    BotController,
    BuiltInController,
    Observer,
    State,
)
from tools.bots.referee import DICE, GAME, shipped_mazes


def new_game(mode, maze=None, difficulty="normal"):
    return GAME.Game(MODES.mode_named(mode), MODES.DIFFICULTIES[difficulty], DICE.Dice(3), maze)


def point(cell):
    return cell % 32, cell // 32


def test_the_second_snake_sees_the_start_from_its_own_side():
    game = new_game("versus")
    you, other = [(23, 10), (24, 10), (25, 10)], [(8, 5), (7, 5), (6, 5)]
    foods = [point(game.foods[0])]
    assert Observer(game, 1).state() == State(32, 16, False, "left", you, [other], foods, set())


def test_walls_and_edges_are_the_mazes():
    for maze in shipped_mazes():
        state = Observer(new_game("levels", maze), 0).state()
        assert state.walls == {point(cell) for cell, wall in enumerate(maze.walls) if wall}
        assert state.wraps == maze.wraps


def test_it_follows_growing_shrinking_and_specials_whatever_is_done_to_it():
    game = new_game("arcade")
    snake, observer, pilot = (
        game.snakes[0],
        Observer(game, 0),
        BuiltInController(game, 0, "autopilot"),
    )
    specials = 0
    for move in range(1500):
        state = observer.state()
        assert state.you == [point(snake.segment(index)) for index in range(snake.length)]
        special = [point(game.specials.cell)] if game.specials.cell != FIELD.NOWHERE else []
        assert state.foods == [point(game.foods[0]), *special]
        specials += len(special)
        state.you.clear()
        state.foods.clear()
        state.width = 0
        snake.to_shed += 3 * (move == 1400)
        pilot.steer()
        assert game.step() < GAME.SPARED
    assert specials


def test_a_move_of_grace_does_not_lengthen_the_snake():
    game = new_game("classic", difficulty="easy")
    observer = Observer(game, 0)
    while (before := observer.state()) and game.step() != GAME.SPARED:
        pass
    assert observer.state() == before


@pytest.mark.parametrize(("way", "head"), [("left", (17, 8)), ("up", (16, 7)), ("down", (16, 9))])
def test_a_move_back_into_the_neck_goes_straight_on(way, head):
    game = new_game("classic")
    BotController(game, 0, lambda _: HEADINGS.index(way)).steer()
    game.step()
    assert point(game.snakes[0].head) == head
