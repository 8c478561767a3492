import pytest

from host_sim.portable.frames import AMBER, GREEN, OFF, RED
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.clock import TICKS_MAX
from tests.support.player import Player


def test_the_first_frame_of_play(expect_screen):
    player = Player().start()
    assert player.cells_in(AMBER) == {(16, 8)}
    assert player.cells_in(GREEN) == {(15, 8), (14, 8)}
    assert len(player.cells_in(RED)) == 1
    expect_screen("play", player.board.frame())


@pytest.mark.parametrize("first_tick", [0, TICKS_MAX - 50, TICKS_MAX - 3000])
def test_moves_keep_time_without_drift(first_tick):
    player = Player(board=Board(first_tick=first_tick)).start()
    due = player.now
    while player.snake.length < 10:
        due += 200 - 5 * (player.snake.length - 3)
        player.head_for_food()
        assert 0 <= player.next_move() - due < 5


@pytest.mark.parametrize("stall_ms", [260, 390, 5000])
def test_a_stall_gives_one_late_move_and_no_burst(stall_ms):
    player = Player().start()
    player.board.clock.advance(stall_ms)
    late = player.next_move()
    assert player.head == (17, 8)
    assert player.next_move() - late == 200


def test_up_then_left_within_one_move():
    player = Player().start()
    player.flick("up", "left")
    player.run(400)
    assert (player.state, player.head) == ("play", (15, 7))


def test_the_food_blinks_briefly():
    player = Player().start()
    lit = []
    for _ in range(120):
        player.run(10)
        lit.append(bool(player.cells_in(RED)))
    assert 0.75 < sum(lit) / len(lit) < 0.95


def test_a_frame_is_sent_only_when_it_changes():
    player = Player().start()
    before = player.board.panel.frames_received
    player.run(450)
    assert player.board.panel.frames_received - before == 2


def test_the_score_shows_for_a_moment_after_a_meal(expect_screen):
    player = Player().start()
    player.eat()
    expect_screen("meal", player.board.frame())
    player.head_for_food()
    player.run(750)
    assert player.cells_in(AMBER) == {player.head}


def test_the_score_is_away_from_the_head_and_beneath_snake_and_food():
    player = Player(seed=4).start()
    sides = set()
    for _ in range(14):
        player.eat()
        digits = player.cells_in(AMBER) - {player.head}
        assert all(y < 5 and (x < 16) != (player.head[0] < 16) for x, y in digits)
        assert len(player.cells_in(GREEN)) == player.snake.length - 1
        sides |= {x < 16 for x, _ in digits}
    assert sides == {True, False}


def test_food_under_the_score_still_blinks_red_and_dark():
    player = Player(153).start()
    assert player.game.foods[0] in (0, 1, 2, 32, 64), "find a seed that puts it under the score"
    player.run(30)
    player.tap()
    seen = set()
    for _ in range(70):
        player.run(10)
        seen.add(player.board.frame()[player.game.foods[0]])
    assert seen == {RED, OFF}
