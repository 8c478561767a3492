"""The game says what it wants, and the player's own levels can be played at once."""

import pytest

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware, usual_config
from host_sim.portable.frames import RED
from host_sim.portable.hardware.board import Board
from snake.rules.modes import MODES
from tests.support.player import Player

LEVEL = (FIRMWARE / "levels/01-garden.txt").read_text().replace("target:", "target: 10 //")


@pytest.mark.parametrize("mode", MODES, ids=lambda mode: mode.name)
def test_each_mode_has_a_short_goal_that_the_font_can_show(mode):
    assert 0 < len(mode.goal) <= 20
    assert set(mode.goal.encode()) <= set(load_firmware("deck.font").GLYPHS)


def test_the_goal_shows_on_the_title_and_in_the_help(expect_screen):
    player = Player()
    player.flick("right")
    player.run(4300)
    expect_screen("title-goal", player.board.frame())
    player.flick("down")
    player.turn_to("HELP").tap()
    player.flick("right", "down")
    expect_screen("help-mode", player.board.frame())


@pytest.mark.parametrize("mode", ["cpu", "versus"])
def test_the_snakes_are_named_before_a_round_and_not_in_it(mode, expect_screen):
    player = Player()
    player.app.start(mode)
    player.run(20)
    expect_screen(f"named-{mode}", player.board.frame())
    player.until_state("play")
    player.run(4)
    assert sum(map(bool, player.board.frame())) <= 7


def test_the_winner_stays_with_the_rounds(expect_screen):
    player = Player().choose("cpu")
    player.game.snakes[1].wins = 2
    player.until_state("gameover")
    player.run(5000)
    expect_screen("winner", player.board.frame())


def test_the_pause_in_a_maze_shows_the_meals_and_lives_left(expect_screen):
    player = Player().choose("levels")
    player.game.score, player.game.lives = 10, 2
    player.tap()
    expect_screen("pause-maze", player.board.frame())


def test_in_the_default_skin_no_head_looks_like_a_wall_or_the_food():
    player = Player().choose("levels")
    skin, colors = player.app.session.skin, set()
    for _ in range(30):
        player.run(20)
        colors.add(player.board.frame()[player.snake.head])
    assert colors - set(skin["wall"])
    assert not set(skin["head 2"]) & {RED, *skin["food"]}


def test_the_rounds_are_shown_in_each_snakes_colour():
    player = Player(1, Board(usual_config()), '{"stick2": {"x": 34, "y": 35}}')
    player.choose("versus", skin="clear")
    first, second = (max(player.app.session.skin[key]) for key in ("body", "body 2"))
    player.until_state("round")
    player.run(900)
    frame = player.board.frame()
    assert (frame[9 * 32 + 9], frame[9 * 32 + 19]) == (first, second) != (2, 3)


def test_down_leaves_a_game_over_as_soon_as_a_would():
    player = Player().start()
    player.until_state("gameover")
    player.flick("down", look=False)
    assert (player.state, player.app.listens) == ("gameover", False)
    player.until(lambda: player.app.listens, 1400)
    player.flick("down", look=False)
    assert player.state == "title"


def test_up_on_the_title_lists_own_levels_and_they_unlock_nothing(tmp_path, expect_screen):
    (tmp_path / "levels").mkdir()
    for name in ("Mine", "other", "00"):
        (tmp_path / f"levels/{name}.txt").write_text(LEVEL.replace("name:", f"name: {name} //"))
    player = Player(root=tmp_path)
    player.flick("up", "right")
    expect_screen("own-levels", player.board.frame())
    player.tap()
    assert (player.state, player.game.maze.name, player.match.level) == ("level", "MINE", 14)
    player.until_state("play")
    player.eat()
    player.until_state("level")
    assert (player.game.maze.name, player.store.settings["furthest"]) == ("OTHER", 1)


@pytest.fixture
def resumed_own_level(tmp_path):
    (tmp_path / "levels").mkdir()
    for name in ("mine", "other"):
        (tmp_path / f"levels/{name}.txt").write_text(LEVEL.replace("name:", f"name: {name} //"))
    player = Player(root=tmp_path)
    player.flick("up")
    player.start().run(50)
    player.tap()
    player.send("reset")
    player.run(50)
    assert player.state == "resume"
    return player


def test_an_own_level_that_is_resumed_after_a_power_cut_unlocks_nothing(resumed_own_level):
    player = resumed_own_level
    player.start().eat()
    player.until_state("level")
    assert (player.game.maze.name, player.store.settings["furthest"]) == ("OTHER", 1)


def test_and_restart_plays_it_again(resumed_own_level):
    player = resumed_own_level
    player.flick("right", "right")
    player.tap()
    assert (player.state, player.game.maze.name) == ("level", "MINE")


def test_without_games_or_levels_up_says_how_to_get_some(expect_screen):
    player = Player()
    player.flick("up")
    expect_screen("no-own", player.board.frame())
    player.flick("down")
    assert player.state == "title"


def test_the_library_knows_the_levels_that_ship():
    shipped = sorted(path.stem for path in FIRMWARE.glob("levels/*.txt"))
    assert load_firmware("snake.files.library")._SHIPPED.split() == shipped


def test_a_skin_that_was_not_read_at_boot_is_read_for_its_page_of_the_menu():
    player = Player()
    session = player.app.session
    session.skin, session.skin_name = {}, ""
    player.flick("down")
    assert not session.skin
    player.turn_to("SKIN").run(20)
    assert session.skin
