import pytest

from tests.support.bench_top import wired_as
from tests.support.player import Player


def idle(player, ms):
    player.board.clock.stall(ms)
    player.run(40)


@pytest.mark.parametrize("kind", ["serial", "scanned", "ws2812"])
def test_a_pause_falls_asleep_dark_and_a_wakes_it_where_it_was(kind):
    player = Player(1, *wired_as({"panel": {"type": kind}})).start()
    player.run(300)
    player.tap()
    idle(player, 179_000)
    assert any(player.board.frame())
    idle(player, 1000)
    assert player.board.asleep
    assert not any(player.board.frame())
    player.flick("up")
    player.run(7 * 24 * 3600 * 1000)  # longer than ticks_diff can measure
    assert player.board.asleep
    player.tap()
    player.run(50)
    assert (player.state, player.head) == ("pause", (17, 8))
    assert any(player.board.frame())
    player.tap()
    assert player.state == "countdown"


def test_any_input_puts_sleep_off():
    player = Player().start()
    player.run(30)
    player.tap()
    idle(player, 170_000)
    player.tap("x")
    idle(player, 170_000)
    assert any(player.board.frame())


def test_a_button_that_cannot_wake_the_chip_still_wakes_the_game():
    player = Player(1, *wired_as({"buttons": {"a": 21}}))
    player.flick("down")
    idle(player, 200_000)
    assert not any(player.board.frame())
    assert not player.board.asleep
    player.tap()
    assert player.state == "menu"
    assert any(player.board.frame())
