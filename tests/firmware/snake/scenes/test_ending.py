import pytest

from tests.support.cycle import cycle_heading
from tests.support.player import Player


@pytest.fixture
def crashed():
    player = Player().start()
    player.until_state("gameover")
    return player


def test_the_crash_is_seen_then_the_verdict_then_the_score(expect_screen):
    player = Player().start()
    player.eat(2)
    player.until_state("gameover")
    for name, wait in [("crash", 10), ("gameover", 1000), ("score", 2000)]:
        player.run(wait)
        expect_screen(name, player.board.frame())


def test_a_press_counts_once_the_verdict_has_been_seen(crashed):
    crashed.run(1356)
    crashed.tap("b", look=False)
    assert crashed.state == "gameover"
    crashed.tap(look=False)
    assert (crashed.state, crashed.head, crashed.game.score) == ("play", (16, 8), 0)


def test_a_button_held_through_the_crash_does_not_restart():
    player = Player()
    player.send("press", "a")
    player.run(10_000)
    assert player.state == "gameover"
    player.send("release", "a")
    player.run(30)
    player.tap()
    assert player.state == "play"


def test_filling_the_board_wins(expect_screen):
    player = Player().start()
    game, snake = player.game, player.snake
    while snake.length < 511:
        snake.steer(cycle_heading(snake.head, 32, 16))
        game.step()
    player.match.view.lay_out()
    snake.steer(cycle_heading(snake.head, 32, 16))
    player.until_state("win")
    assert game.score == 5090
    player.run(12)  # the meal's note has its first period to finish
    assert player.board.tone
    player.run(988)
    expect_screen("win", player.board.frame())
    player.tap()
    assert player.state == "initials"


def test_start_meal_and_crash_each_sound_briefly():
    player = Player().start()
    tones = [player.board.tone]
    player.eat()
    tones.append(player.board.tone)
    player.until_state("gameover")
    tones.append(player.board.tone)
    assert len(set(tones) - {0}) == 3
    player.run(600)
    assert player.board.tone == 0
