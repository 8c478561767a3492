import pytest

from host_sim.portable.frames import AMBER
from tests.support.bench_top import wired_as
from tests.support.player import Player


@pytest.fixture
def in_menu():
    player = Player()
    player.flick("down")
    return player


def test_left_and_right_choose_the_mode(expect_screen):
    player = Player()
    player.flick("left", "right", "right")
    expect_screen("title-wrap", player.board.frame())
    assert player.start().game.mode.name == "wrap"


def test_the_title_moves():
    player, frames = Player(), set()
    for _ in range(10):
        player.run(100)
        frames.add(player.board.frame())
    assert len(frames) == 10


def test_after_15_idle_seconds_a_silent_demo_plays_until_any_input():
    player = Player()
    player.run(14_900)
    assert player.state == "title"
    player.until(
        lambda: player.board.tone or (player.state == "demo" and player.game.score > 10), 60_000
    )
    assert not player.board.tone
    player.flick("left")
    assert (player.state, player.store.settings["mode"]) == ("title", "classic")
    assert player.start().game.score == 0


@pytest.mark.parametrize("way", ["up", "b", "BACK"])
def test_three_ways_back(in_menu, way):
    if way == "up":
        in_menu.flick("up")
    elif way == "b":
        in_menu.tap("b")
    else:
        in_menu.turn_to("BACK").tap()
    assert in_menu.state == "title"


def test_difficulty(in_menu, expect_screen):
    in_menu.tap()
    expect_screen("menu", in_menu.board.frame())
    in_menu.flick("up")
    assert in_menu.start().game.period_ms == 140


def test_sound_off(in_menu):
    in_menu.turn_to("SOUND").tap()
    in_menu.flick("up")
    assert in_menu.start().board.tone == 0


def test_the_skins_take_turns(in_menu, expect_screen):
    in_menu.turn_to("SKIN")
    for name in ("clear", "coral", "classic"):
        in_menu.tap()
        expect_screen(f"menu-skin-{name}", in_menu.board.frame())


@pytest.mark.parametrize(("presses", "before", "after"), [(0, 0, 1), (1, 1, 1), (2, 0, 0)])
def test_the_score_in_play(in_menu, presses, before, after):
    in_menu.turn_to("SCORE")
    for _ in range(presses):
        in_menu.tap()
    in_menu.flick("up")
    assert (len(in_menu.start().cells_in(AMBER)) > 1) == before
    in_menu.eat()
    assert (len(in_menu.cells_in(AMBER)) > 1) == after


def test_brightness_is_offered_only_where_the_panel_has_it(in_menu):
    with pytest.raises(AssertionError, match="no LIGHT"):
        in_menu.turn_to("LIGHT")
    player = Player(1, *wired_as({"panel": {"type": "ws2812"}}))
    player.run(40)
    player.flick("down")
    player.app._scene.page = 4
    player.send("press", "a")
    player.run(100)
    assert max(player.board.panel.levels) == 16


def test_a_custom_field_of_ten_by_ten(in_menu, expect_screen):
    in_menu.turn_to("CUSTOM").tap()
    for word, presses in [("WIDTH", 3), ("HEIGHT", 3), ("LENGTH", 1), ("FOODS", 2), ("TAIL", 1)]:
        for _ in range(presses):
            in_menu.turn_to(word).tap()
    expect_screen("menu-custom", in_menu.board.frame())
    in_menu.tap("b")
    in_menu.tap("b")
    in_menu.store.settings["mode"] = "custom"
    in_menu.tap()
    in_menu.until_state("play")
    in_menu.run(4)
    game = in_menu.game
    assert (game.field.size, in_menu.snake.length, len(game.foods)) == (100, 4, 3)
    assert not game.mode.follows_tail
    expect_screen("custom-10x10", in_menu.board.frame())


def test_help_shows_every_item_and_a_leads_through_it(in_menu, expect_screen):
    in_menu.turn_to("HELP").tap()
    for word, _ in in_menu.app._scene.rows:
        assert in_menu.state == "help"
        if word in ("STICK", "BONUS", "SLOW", "SHRINK", "GHOST"):
            expect_screen(f"help-{word.lower()}", in_menu.board.frame())
        in_menu.tap()
    assert in_menu.state == "menu"


def test_the_hardware_test_is_in_the_menu(in_menu):
    in_menu.turn_to("TEST").tap()
    assert in_menu.state == "test"


@pytest.mark.parametrize(("pushes", "state"), [(1, "countdown"), (2, "play"), (3, "initials")])
def test_the_pause_offers_resume_restart_and_quit(pushes, state, expect_screen):
    player = Player().start()
    player.eat()
    player.tap()
    player.flick(*["right"] * pushes)
    expect_screen(f"pause-{pushes}", player.board.frame())
    player.tap()
    assert player.state == state
    assert player.game.score == (0 if state == "play" else 10)
