"""Where a score stands: in play, after the game, and after signing."""

import pytest

from snake import tunes
from tests.support.player import Player


def with_scores(*scores, mode="classic"):
    player = Player()
    for score in scores:
        player.store.enter_score(f"{mode} normal", score)
        player.store.sign_score(f"{mode} normal", score, "ANN")
    return player.choose(mode)


@pytest.mark.parametrize(
    ("scores", "screens"),
    [
        ([10], ["standing-best"]),
        ([120, 10], ["standing-rank", "standing-rank-then-best"]),
        ([120, 90, 80, 70, 60], ["standing-unranked"]),
    ],
)
def test_game_over_shows_the_rank_and_the_best(scores, screens, expect_screen):
    player = with_scores(*scores)
    player.eat(2)
    player.until_state("gameover")
    player.run(1500)
    for name in screens:
        player.run(1500)
        expect_screen(name, player.board.frame())


def is_marked(player):
    return player.match.view.caption.new_best


def test_passing_the_best_is_marked_once_and_equalling_it_is_not(expect_screen):
    player = with_scores(20)
    player.eat(2)
    assert not is_marked(player)
    player.eat()
    player.run(12)
    assert player.board.tone == tunes.RECORD[0]
    player.match.move_due_ms = 1500
    player.until(lambda: len(player.cells_in(2)) == 1, 400)  # all but the tail sparkles
    expect_screen("new-best", player.board.frame())
    player.run(1400 - 400)
    player.until(lambda: not is_marked(player), 400)
    player.eat()
    assert not is_marked(player)


@pytest.mark.parametrize("mode", ["classic", "levels"])
def test_the_mark_hides_nothing(mode):
    player = with_scores(5, mode=mode)
    player.eat()
    assert is_marked(player)
    player.match.move_due_ms = 60_000
    solid = [cell for cell, thing in enumerate(player.game.field.cells) if thing >= 3]
    for _ in range(28):
        player.run(50)
        assert all(player.board.frame()[cell] for cell in solid)


def test_a_first_game_has_no_best_to_pass():
    player = with_scores()
    player.eat()
    assert not is_marked(player)


def test_a_best_that_was_passed_before_a_pause_is_not_marked_again():
    player = with_scores(5)
    player.eat()
    player.tap()
    player.send("reset")
    player.until_state("resume")
    player.start().eat()
    assert not is_marked(player)


def test_the_row_shows_after_signing_and_then_the_title(expect_screen):
    player = with_scores(120, 10)
    player.eat(2)
    player.until_state("gameover")
    player.tap()
    player.look()
    for letter in "BOB":
        player.send("type", letter)
    player.send("enter")
    player.run(2400)
    row = player.board.frame()
    expect_screen("signed", row)
    player.run(200)
    assert player.board.frame() != row
    player.flick("down")
    player.flick("up")
    assert (player.state, player.board.frame() != row) == ("title", True)
