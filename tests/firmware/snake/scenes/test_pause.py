import pytest

from tests.support.player import Player


@pytest.fixture
def paused():
    player = Player().choose("classic")
    player.run(46)
    player.tap()
    return player


def test_the_pause_holds_the_snake_and_shows_the_score(paused, expect_screen):
    expect_screen("pause", paused.board.frame())
    paused.run(5000)
    assert (paused.state, paused.head) == ("pause", (16, 8))


def test_a_short_countdown_leads_back_into_play(paused, expect_screen):
    paused.tap()
    expect_screen("countdown", paused.board.frame())
    paused.run(800)
    assert (paused.state, paused.head) == ("countdown", (16, 8))
    paused.until_state("play", 100)


@pytest.mark.parametrize("direction", ["up", "down", "left"])
def test_a_flick_in_the_pause_is_no_turn(paused, direction):
    paused.flick(direction)
    paused.tap()
    paused.next_move()
    assert paused.head == (17, 8)


def test_a_countdown_takes_turns_and_a_new_pause_drops_them(paused):
    paused.tap()
    paused.flick("up")
    paused.tap()
    assert paused.state == "pause"
    paused.tap()
    paused.flick("down")
    paused.next_move()
    assert paused.head == (16, 9)


def test_pausing_again_and_again_wins_no_time():
    player = Player()
    player.app.start("classic")
    player.run(1)  # play's first pass
    player.run(30)
    played = 30
    while player.head == (16, 8):
        began = player.now
        player.send("press", "a")
        player.until(lambda: player.state != "play" or player.head != (16, 8))
        played += player.now - began
        player.send("release", "a")
        player.run(30)
        if player.head == (16, 8):
            player.tap()
            player.until_state("play")
    assert played == 200


def test_the_head_blinks_in_the_pause(paused):
    seen = set()
    for _ in range(8):
        paused.run(100)
        seen.add(paused.board.frame()[paused.snake.head])
    assert len(seen) == 2
