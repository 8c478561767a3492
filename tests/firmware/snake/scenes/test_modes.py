import pytest

from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3
from snake.rules.field import DOWN, NOWHERE, UP
from snake.rules.modes import MODES
from tests.support.bench_top import wired_as
from tests.support.player import Player
from tests.support.sampling import sample


def on_autopilot(mode, **settings):
    player = Player()
    player.store.settings.update(settings)
    player.app.start(mode, True)
    return player


@pytest.mark.parametrize("mode", [mode.name for mode in MODES])
def test_the_first_frame_of_each_mode(mode, expect_screen):
    expect_screen(f"mode-{mode}", Player().choose(mode).board.frame())


@pytest.mark.parametrize("skin", sample(["classic", "coral", "clear"], quick=["classic"]))
@pytest.mark.parametrize("mode", [mode.name for mode in MODES])
def test_drawing_only_the_changes_leaves_no_stale_or_missing_cell(mode, skin):
    player = on_autopilot(mode, score="never", skin=skin, difficulty="hard")
    # With gaps and blinks filled in, the picture must be the field.
    for key, colors in player.app.session.skin.items():
        player.app.session.skin[key] = colors.replace(b"\0", b"\1")
    player.app.start(mode, True)
    checked = 0
    for _ in range(40):
        player.run(300)
        game, scale = player.game, player.game.mode.cell_pixels
        timed = game.specials and (game.specials.cell != NOWHERE or game.specials.in_effect)
        if player.state == "play" and not timed:
            cells = game.field.cells
            filled = [
                cells[y // scale * game.field.width + x // scale]
                for y in range(16)
                for x in range(32)
            ]
            assert list(map(bool, player.board.frame())) == list(map(bool, filled))
            checked += 1
    assert checked > 5


@pytest.mark.parametrize("skin", ["classic", "coral", "clear"])
def test_without_colour_food_walls_and_both_players_still_differ(skin):
    looks = on_autopilot("classic", skin=skin).app.session.skin
    grey = {key: tuple(color.bit_count() for color in colors) for key, colors in looks.items()}
    assert 0 in grey["food"], "food blinks"
    assert len({grey[key] for key in ("food", "head", "head 2")}) == 3
    assert len({frozenset(grey[key]) for key in ("body", "body 2")}) == 2
    assert grey["wall"] != grey["body"]


@pytest.mark.parametrize("mode", ["levels", "versus", "coop", "cpu"])
def test_a_maze_or_two_snakes_start_with_a_countdown(mode):
    player = Player()
    player.app.start(mode)
    player.until(lambda: player.state != "level")
    assert player.state == "countdown"


def test_three_lives_in_a_maze(expect_screen):
    player = Player()
    player.app.start("levels")
    player.run(100)
    expect_screen("level", player.board.frame())
    player.run(1300)
    expect_screen("level-target", player.board.frame())
    for lives in (2, 1):
        player.until_state("round")
        player.run(1000)
        expect_screen(f"lives-{lives}", player.board.frame())
        player.until_state("play")
        assert player.snake.head == player.game.maze.start
    player.until_state("gameover")


def test_passing_every_level_leads_to_the_ending(expect_screen):
    player = on_autopilot("levels")
    names = []
    while player.state == "level":
        names.append(player.game.maze.name)
        player.until_state("play")
        player.game.score = player.game.target - 10
        player.until_state("passed")
        player.run(900)
        if len(names) == 1:
            expect_screen("passed", player.board.frame())
        player.tap()
    assert (player.state, len(set(names))) == ("win", 12)
    expect_screen("ending", player.board.frame())


def test_versus_goes_to_three_rounds(expect_screen):
    player = Player(board=Board(S3)).choose("versus")
    player.until_state("round")
    player.run(1000)
    expect_screen("draw", player.board.frame())
    for wins in (1, 2, 3):
        player.until_state("play")
        player.flick("up")
        player.until(lambda: player.state != "play")
        assert [snake.wins for snake in player.game.snakes] == [0, wins]
    player.until_state("gameover", 10)
    player.run(1000)
    expect_screen("versus-won", player.board.frame())


def test_player_2_on_the_second_stick():
    player = Player(board=Board(S3)).choose("coop")
    player.board.tilt(0, -100, 1)
    player.flick("down")
    player.next_move()
    assert [snake.heading for snake in player.game.snakes] == [DOWN, UP]
    player.tap()
    assert player.state == "pause"


def test_player_2_on_the_four_buttons_and_the_click_pauses():
    player = Player().choose("versus")
    headings = []
    for button in "abyx":
        player.tap(button)
        player.next_move()
        headings.append(player.game.snakes[1].heading)
    assert headings == [2, 1, 0, 3]
    player.tap("click")
    player.tap("a", look=False)
    player.tap("b", look=False)
    assert player.state == "pause"
    player.tap("click")
    assert player.state == "countdown"


def test_with_no_second_control_the_mode_says_so(expect_screen):
    player = Player(1, *wired_as({"buttons": {"y": None}}))
    player.app.start("versus")
    player.run(100)
    expect_screen("needs-control", player.board.frame())
    player.tap()
    assert player.state == "title"


def test_a_special_is_announced_and_its_time_runs_down(expect_screen):
    player = Player().choose("arcade")
    player.game.field.wraps = True
    player.until(lambda: player.game.specials.cell != NOWHERE)
    assert player.board.tone
    bars = []
    for _ in range(3):
        player.run(2000)
        bars.append(sum(map(bool, player.board.frame()[-32:])))
    expect_screen("special", player.board.frame())
    assert bars == [12, 8, 4]


def test_a_crash_into_the_body_shows_the_cell_that_was_hit():
    player = Player().choose("custom", start_length=8)
    for direction in ("up", "left", "down"):
        player.flick(direction)
        player.next_move()
    player.until_state("gameover", 10)
    seen = set()
    for _ in range(4):
        player.run(100)
        seen.add(player.board.frame()[player.snake.target])
    assert seen == {0, 3}


def test_the_score_counts_up():
    player = Player().start()
    player.eat(2)
    player.until_state("gameover")
    player.run(2020)
    frames = set()
    for _ in range(8):
        frames.add(player.board.frame())
        player.run(100)
    assert len(frames) > 4


def test_the_stick_leads_from_the_score_back_to_the_title():
    player = Player().start()
    player.until_state("gameover")
    player.flick("down", look=False)
    player.run(2000)
    assert player.state == "gameover"
    player.flick("down")
    assert player.state == "title"


def test_after_a_meal_in_a_maze_only_walls_snake_and_food_are_lit():
    player = Player().choose("levels")
    walls = player.cells_in(3) - {player.head}
    player.eat()
    assert player.cells_in(3) == walls | {player.head}
    assert len(player.cells_in(2)) == player.snake.length - 1
    assert len(player.cells_in(1)) <= 1


def test_a_score_that_always_shows_touches_no_wall_and_takes_turns_with_those_it_hides():
    plain, scored = (Player().choose("levels", level=8, score=when) for when in ("never", "always"))
    scored.match.move_due_ms = 60_000
    scored.match.view.caption.number = 1230
    scored.until(lambda: scored.cells_in(2) > plain.cells_in(2), 1200)
    digits = scored.cells_in(2) - plain.cells_in(2)
    assert len(scored.cells_in(1)) <= 1
    assert not {(x + 1, y) for x, y in digits} & scored.cells_in(3)
    assert scored.cells_in(3) < plain.cells_in(3)
    scored.until(lambda: scored.cells_in(3) == plain.cells_in(3), 1200)


def test_steady_keeps_the_speed_that_the_skill_sets():
    periods = []
    for skill in "easy", "normal", "hard":
        player = Player().choose("steady", difficulty=skill)
        player.eat(3)
        periods.append(player.game.period_ms)
        assert player.match.table == f"steady {skill}"
    assert periods == [210, 150, 105]


@pytest.mark.parametrize("mode", ["wrap", "versus"])
def test_a_game_that_would_run_for_ever_by_itself_pauses(mode):
    player = Player().choose(mode)
    player.run(58_000)
    assert player.state != "pause"
    player.until_state("pause", 6000)
