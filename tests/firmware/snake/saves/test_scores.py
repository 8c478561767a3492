import pytest

from snake.rules.pilots import make_pilot
from tests.support.player import Player
from tests.support.saves import saves_in, tables_of


def finish(player, score, mode="classic"):
    player.choose(mode).game.score = score
    player.game.lives = 1
    player.game.field.wraps = False
    player.until_state("gameover")
    return player


def tables_after_reset(player):
    player.send("reset")
    return tables_of(player.store.scores)


def test_a_score_is_safe_before_any_initials():
    assert tables_after_reset(finish(Player(), 40)) == {"classic normal": [[40, "AAA"]]}


def test_a_record_is_celebrated_and_signed_with_the_stick(expect_screen):
    player = finish(Player(), 40)
    player.until_state("record")
    player.run(10)
    expect_screen("record", player.board.frame())
    player.until_state("initials")
    player.flick("down", "down", "right", "up")
    expect_screen("initials", player.board.frame())
    player.tap()
    player.send("stick", 0, 100)
    player.run(950)
    player.tap()
    assert tables_after_reset(player) == {"classic normal": [[40, "C-H"]]}
    player.run(1600)
    expect_screen("title-best", player.board.frame())


def test_the_last_initials_are_offered_again_and_a_accepts_them():
    player = finish(Player(), 40)
    player.store.sign_score(player.match, "ZOE")
    player.app.pause()
    player.send("reset")
    finish(player, 20).run(600)
    player.tap()
    assert player.state == "initials"
    before = saves_in(player)
    for _ in range(3):
        player.tap()
    assert (player.state, saves_in(player)) == ("title", before)
    assert tables_after_reset(player)["classic normal"] == [[40, "ZOE"], [20, "ZOE"]]


def test_five_are_kept_and_a_tie_goes_below():
    scores = Player().store.scores
    places = [scores.enter("wrap easy", score) for score in (30, 50, 30, 0, 10, 20, 10, 40)]
    assert places == [0, 0, 2, None, 3, 3, None, 1]
    assert [score for score, _ in tables_of(scores)["wrap easy"]] == [50, 40, 30, 30, 20]


def test_each_scoring_mode_and_difficulty_has_its_table():
    player = Player()
    for mode in ("wrap", "levels", "arcade", "coop", "big", "custom"):
        finish(player, 10, mode)
    player.store.settings["difficulty"] = "hard"
    names = {f"{mode} normal" for mode in ("wrap", "levels", "arcade", "coop", "big")}
    assert set(tables_after_reset(finish(player, 10, "big"))) == names | {"big hard"}


def test_the_autopilot_enters_no_table():
    player = Player()
    player.app.start("classic", True)
    player.game.score = 500
    player.match.pilots.clear()
    player.until_state("gameover")
    assert tables_after_reset(player) == {}


def test_quitting_from_the_pause_keeps_the_score():
    player = Player().start()
    player.eat()
    player.tap()
    player.flick("left", "left")
    player.run(60)
    player.tap()
    assert tables_after_reset(player) == {"classic normal": [[10, "AAA"]]}
    assert player.state == "title"


@pytest.mark.parametrize(("answer", "left"), [((), 1), (("right",), 0)], ids=["no", "yes"])
def test_the_menu_shows_the_tables_and_clears_them_after_asking(answer, left, expect_screen):
    player = finish(Player(), 120)
    player.send("reset")
    player.flick("down")
    player.turn_to("BEST").tap()
    expect_screen("scores-table", player.board.frame())
    player.tap()
    expect_screen("scores-entry", player.board.frame())
    player.turn_to("CLEAR").tap()
    expect_screen("scores-sure", player.board.frame())
    player.flick(*answer)
    player.tap()
    assert player.state == "scores"
    assert len(tables_after_reset(player)) == left


def test_the_score_is_safe_as_soon_as_the_last_level_is_passed():
    player = Player().choose("levels", level=12)
    player.game.target = 10
    player.match.pilots = [make_pilot(player.game, 0, False)]
    player.until_state("passed")
    assert tables_after_reset(player) == {"levels normal": [[10, "AAA"]]}
