"""Whatever goes wrong, the score so far reaches its table, once, and no good file is given up."""

import ast
import errno
import re
import shutil
import sys
from functools import cache
from pathlib import Path

import pytest

from host_sim.cpython.filesystem import FIRMWARE, FileSystem
from snake.rules.field import FOOD
from tests.support.games import move_food
from tests.support.player import Player
from tests.support.sampling import sample
from tests.support.saves import envelope, plant, saves_in, tables_of

OLD = {"initials": "OLD", "tables": {"levels normal": [[5, "OLD"]]}}
FILE_CALLS = ("open", "stat", "mkdir", "ilistdir", "remove", "rename")
ALLOCATING = (ast.Call, ast.List, ast.Dict, ast.Tuple, ast.JoinedStr, ast.ListComp, ast.ImportFrom)


def in_a_level(root, level=1):
    player = Player(root=plant(root, {"scores.0": envelope(OLD)}))
    player.store.settings["level"] = level
    player.app.start("levels")
    player.app._change_scene("play")
    player.game.score, player.game.target = 500, 9999
    return player


def hurry(player, passes):
    for _ in range(passes):
        player.board.clock.stall(300)
        player.run(4)


def pass_the_level(player):
    player.game.target = 1
    player.game.score = 490
    ahead = player.game.field.neighbour(player.snake.head, player.snake.aim)
    if player.game.field.cells[ahead] != FOOD:
        move_food(player.game, ahead)
    hurry(player, 2)


def pause_and_quit(player):
    player.tap()
    if player.state == "pause":
        player.flick("left", "left")
        player.tap()


def crash_and_sign(player):
    player.game.lives, player.snake.head = 1, 0
    player.snake.aim = 0
    hurry(player, 22)
    if player.state == "initials":
        player.flick("down")
        for _ in range(3):
            player.tap()


def next_level(player):
    pass_the_level(player)
    hurry(player, 8)


STORIES = [(pause_and_quit, 1), (crash_and_sign, 1), (next_level, 1), (next_level, 12)]


def scores_after(player):
    """Ends the game if it goes on, and cuts the power."""
    assert player.error is None
    if player.match and not player.match.ended:
        player.store.end_match(player.match)
        player.app.close()
    player.send("reset")
    assert player.state == "title"
    assert not any("bad" in name for name in saves_in(player))
    return [score for score, _ in tables_of(player.store.scores)["levels normal"]]


@cache
def allocating_lines(path):
    nodes = ast.walk(ast.parse(Path(path).read_text("utf-8")))
    return {node.lineno for node in nodes if isinstance(node, ALLOCATING)}


def with_trace(story, player, on_line, within=str(FIRMWARE / "snake")):
    """Calls on_line(place) at each line of the game that could allocate, while a pass runs."""

    def trace_lines(frame, event, _):
        path = frame.f_code.co_filename
        if event == "line" and frame.f_lineno in allocating_lines(path):
            on_line((path, frame.f_lineno))
        return trace_lines

    def trace_calls(frame, *_):
        code = frame.f_code
        return (
            trace_lines if code.co_filename.startswith(within) and code.co_name != "tick" else None
        )

    tick = player.app.tick

    def traced_tick():
        sys.settrace(trace_calls)
        try:
            return tick()
        finally:
            sys.settrace(None)

    player.app.tick = traced_tick
    story(player)
    del player.app.tick


@pytest.mark.parametrize(("story", "level"), STORIES)
@pytest.mark.slow
def test_a_memory_error_at_each_allocation(tmp_path, story, level):
    places = {}
    with_trace(story, in_a_level(tmp_path, level), places.setdefault)
    assert len(places) > 50
    # The view, the rules and the file readers never hold a score, so some of their lines will do.
    apart = [place for place in places if re.search("view|rules|files", place[0][-30:])]
    for place in sorted(set(places) - set(apart)) + apart[::12]:
        shutil.rmtree(tmp_path / "saves")
        pending = [place]

        def fail_once(reached, pending=pending):
            if reached in pending:
                pending.clear()
                raise MemoryError

        player = in_a_level(tmp_path, level)
        game = player.game
        with_trace(story, player, fail_once, within=place[0])
        assert not pending
        assert scores_after(player) == [game.score, 5], place


@pytest.fixture
def failing_calls(monkeypatch):
    """Counts the file calls, and makes those whose numbers are in `failing` raise `error`."""

    class Calls:
        made, failing, error = 0, (), OSError(errno.EIO, "EIO")

    def watched(real):
        def call(*arguments):
            Calls.made += 1
            if Calls.made in Calls.failing:
                raise Calls.error
            return real(*arguments)

        return call

    for name in FILE_CALLS:
        monkeypatch.setattr(FileSystem, name, watched(getattr(FileSystem, name)))
    return Calls


@pytest.mark.parametrize("error", [OSError(errno.EIO, "EIO"), MemoryError()], ids=repr)
@pytest.mark.parametrize(("story", "level"), sample(STORIES, quick=STORIES[:2]))
def test_an_error_at_each_file_call(tmp_path, failing_calls, story, level, error):
    player = in_a_level(tmp_path, level)
    before = failing_calls.made
    story(player)
    failing_calls.error = error
    for number in range(1, failing_calls.made - before + 1):
        shutil.rmtree(tmp_path / "saves")
        player = in_a_level(tmp_path, level)
        failing_calls.failing = [failing_calls.made + number]
        story(player)
        assert level == 12 or player.state not in ("win", "needs_levels"), number
        assert scores_after(player) == [500, 5], number


def test_an_io_error_at_each_file_call_of_the_boot_costs_nothing(tmp_path, failing_calls):
    player = in_a_level(tmp_path)
    player.tap()
    files, before = saves_in(player), failing_calls.made
    player.send("reset")
    for number in range(1, failing_calls.made - before + 1):
        failing_calls.failing = [failing_calls.made + number]
        player.send("reset")
        assert (player.state, player.game.score, saves_in(player)) == ("resume", 500, files)
        assert tables_of(player.store.scores) == OLD["tables"]


def test_scores_that_cannot_be_read_are_not_overwritten_and_join_the_new_ones(
    tmp_path, failing_calls
):
    player = in_a_level(tmp_path)
    files = saves_in(player)
    failing_calls.failing = range(failing_calls.made + 3, 10**9)  # after deck.json
    player.send("reset")
    player.store.enter_score("levels normal", 70)
    player.flick("down")
    assert (player.state, saves_in(player)) == ("not_saved", files)
    failing_calls.failing = ()
    player.tap()
    assert scores_after(player) == [70, 5]


def test_no_best_is_claimed_while_the_scores_cannot_be_read(tmp_path, failing_calls):
    player = Player(root=tmp_path)
    player.store.enter_score("classic normal", 900)
    player.app.pause()
    failing_calls.failing = range(failing_calls.made + 3, 10**9)  # after deck.json
    player.send("reset")
    assert player.store.best_score("classic normal") is None
    player.store.enter_score("classic normal", 5)
    assert player.store.best_score("classic normal") is None


def test_a_level_that_cannot_be_read_stops_play_and_is_not_skipped(tmp_path, monkeypatch):
    player = in_a_level(tmp_path)
    real_open = Path.open

    def fail_on_levels(path, *arguments, **options):
        if path.parent.name == "levels":
            raise OSError(errno.EIO, "EIO")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", fail_on_levels)
    pass_the_level(player)
    assert player.state == "fault"
    assert scores_after(player) == [500, 5]


def test_a_power_cut_between_the_two_writes_of_quit_enters_the_score_once(tmp_path):
    player = in_a_level(tmp_path)
    player.tap()
    paused = {name: data for name, data in saves_in(player).items() if "paused" in name}
    player.flick("left", "left")
    player.tap()
    plant(tmp_path, paused)
    assert scores_after(player) == [500, 5]
    assert not any("paused" in name for name in saves_in(player))


def test_the_very_same_position_can_be_paused_again_after_it_was_quit():
    player = Player()
    for _ in range(2):
        player.start().eat()
        player.app.pause()
        player.send("reset")
        assert player.state == "resume"
        player.run(20)
        player.flick("left", "left")
        player.tap()
        player.look()
        player.app.type_letter("\n")
        player.run(8)
        player.send("reset")
        player.run(-player.now % 4)


def test_ctrl_c_in_play_enters_the_score_and_in_the_pause_keeps_the_game(tmp_path):
    player = in_a_level(tmp_path)
    player.tap()
    player.app.close()
    player.send("reset")
    assert player.state == "resume"
    player.tap()
    player.app.close()
    assert scores_after(player) == [500, 5]


def lose_a_life(player):
    player.snake.head, player.snake.aim = 0, 0
    player.until_state("round")


def to_the_card(player):
    pass_the_level(player)
    player.until_state("level")


def to_the_countdown(player):
    lose_a_life(player)
    player.until_state("countdown")


@pytest.mark.parametrize("by_hand", [True, False], ids=["by hand", "by the app"])
@pytest.mark.parametrize(
    ("reach", "button", "level", "lives"),
    [
        (lambda player: None, "a", 1, 3),
        (lose_a_life, "click", 1, 2),
        (to_the_countdown, "a", 1, 2),
        (pass_the_level, "click", 2, 3),
        (to_the_card, "click", 2, 3),
    ],
)
def test_a_game_can_be_paused_on_every_screen(tmp_path, reach, button, level, lives, by_hand):
    player = in_a_level(tmp_path)
    reach(player)
    player.tap(button) if by_hand else player.app.pause()
    assert player.state == "pause"
    player.send("reset")
    game = player.game
    assert (player.state, game.score, player.match.level, game.lives) == (
        "resume",
        500,
        level,
        lives,
    )
    player.tap()
    player.until_state("play")
    player.next_move()
    assert player.state == "play"


def test_a_match_is_paused_between_rounds_with_the_rounds_won():
    player = Player().choose("cpu")
    player.until_state("round")
    wins = [snake.wins for snake in player.game.snakes]
    player.app.pause()
    player.send("reset")
    assert (player.state, [snake.wins for snake in player.game.snakes]) == ("resume", wins)


def test_pausing_where_no_game_is_under_way_only_saves():
    player = Player()
    player.flick("down")
    player.tap()
    player.app.pause()
    assert player.state == "menu"
    player.send("reset")
    assert (player.state, player.store.settings["difficulty"]) == ("title", "hard")


def test_quit_keeps_the_paused_game_while_its_score_cannot_be_written(tmp_path):
    player = in_a_level(tmp_path)
    player.tap()
    (tmp_path / "saves/scores.1/in the way").mkdir(parents=True)
    player.flick("left", "left")
    player.tap()
    assert player.state == "not_saved"
    player.send("reset")
    assert (player.state, player.game.score) == ("resume", 500)


@pytest.mark.parametrize("paused", [False, True])
def test_a_game_that_another_replaces_has_its_score_entered(tmp_path, paused):
    player = in_a_level(tmp_path)
    if paused:
        player.tap()
    player.app.start("classic")
    player.app.pause()
    assert scores_after(player) == [500, 5]
