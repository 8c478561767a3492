import pytest

from tests.support.bench_top import wired_as
from tests.support.player import Player


def idle(player, ms):
    player.board.clock.stall(ms)
    player.run(40)


@pytest.mark.parametrize("kind", ["serial", "scanned", "ws2812"])
def test_a_pause_falls_asleep_dark_and_a_wakes_it_where_it_was(kind):
    player = Player(1, *wired_as({"panel": {"type": kind}})).choose("classic")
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


@pytest.mark.parametrize(
    "overrides",
    [
        {"pressed_high": True},
        {"pressed_high": [35], "buttons": {"a": 35}},
        {"board": "matrixdeck-s3", "pressed_high": [7]},
        {"board": "matrixdeck-s3", "panel": {"type": "ssd1309", "reset": 21}},
    ],
)
def test_other_parts_sleep_until_a_is_pressed(overrides):
    player = Player(1, *wired_as(overrides))
    player.flick("down")
    idle(player, 200_000)
    assert player.board.asleep
    player.tap()
    player.run(100)
    assert player.state == "menu"
    assert any(player.board.frame())


def sleepy_s3(kind):
    overrides = {"board": "matrixdeck-s3", "panel": {"type": kind}, "speaker": 17}
    player = Player(1, *wired_as(overrides))
    player.flick("down")
    return player


@pytest.mark.parametrize("kind", ["serial", "scanned", "ws2812"])
def test_an_s3_holds_its_lines_in_sleep_and_frees_them_after(kind):
    player = sleepy_s3(kind)
    idle(player, 200_000)
    assert player.board.asleep
    assert not player.board.floated
    assert not any(player.board.frame())
    player.tap()
    assert not player.board.held
    assert any(player.board.frame())


def test_a_scanned_panel_that_is_not_held_lights_up_in_sleep():
    player = sleepy_s3("scanned")
    player.deck.panel.hold = lambda held: None
    idle(player, 200_000)
    assert player.board.floated == {21, 47, 48}
    assert player.board.panel.overload_ms
