import pytest

from snake.rules.pilots import make_pilot
from tests.support.player import Player
from tests.support.saves import envelope, plant, saves_in, tables_of


def finish(player, score, mode="classic"):
    player.choose(mode).game.score = score
    player.game.lives = 1
    player.game.field.wraps = False
    player.until_state("gameover")
    return player


def tables_after_reset(player):
    player.send("reset")
    return tables_of(player.store.scores)


def sign(player, keys):
    if player.state == "gameover":
        player.tap()
    player.until_state("initials")
    player.look()
    for key in keys:
        player.app.type_letter(key)
        player.run(8)
    return player.store.scores.initials


@pytest.mark.parametrize(
    ("keys", "initials"),
    [
        ("j o e ", "JOE"),
        ("joe\n", "JOE"),
        ("tox\bm\n", "TOM"),
        ("to\b\b\b\bal\n", "AL"),
        ("a l  ", "AL"),
        ("z?ox3\n", "ZO3"),
        ("\n", "SUE"),
        ("   ", "SUE"),
    ],
)
def test_initials_are_typed_as_people_type(keys, initials):
    player = finish(Player(), 20)
    sign(player, "sue\n")
    assert sign(finish(player, 40), keys) == initials
    assert player.state == "title"
    assert tables_after_reset(player)["classic normal"] == [[40, initials], [20, "SUE"]]


@pytest.mark.parametrize(("flicks", "keys"), [((), "\b\n"), (("left",), "\n"), (("left",), " ")])
def test_a_skipped_score_is_nobodys_and_is_not_offered_again(flicks, keys):
    player = finish(Player(), 20)
    sign(player, "sue\n")
    finish(player, 40).tap()
    player.flick(*flicks)
    assert sign(player, keys) == "SUE"
    assert tables_after_reset(player)["classic normal"] == [[40, "---"], [20, "SUE"]]
    player.run(50)
    assert player.state == "title"


def test_a_leftover_score_is_offered_blank_initials_and_can_be_skipped(expect_screen):
    player = finish(Player(), 20)
    sign(player, "sue\n")
    finish(player, 40).send("reset")
    player.until_state("initials")
    player.run(10)
    expect_screen("initials-blank", player.board.frame())
    player.flick("left")
    expect_screen("initials-skip", player.board.frame())
    player.tap()
    assert tables_after_reset(player)["classic normal"] == [[40, "---"], [20, "SUE"]]


def test_unsigned_scores_are_offered_one_by_one_at_the_next_start():
    player = finish(finish(Player(), 40, "wrap"), 20)
    player.tap()
    assert player.state == "initials"
    player.app.pause()  # as when the page is closed
    player.send("reset")
    sign(player, "al\n")
    sign(player, "bo\n")
    player.run(50)
    assert player.state == "title"
    assert tables_after_reset(player) == {
        "classic normal": [[20, "AL"]],
        "wrap normal": [[40, "BO"]],
    }


def test_version_1_scores_join_version_2(tmp_path):
    stored = {"initials": "ZOE", "tables": {"classic normal": [[90, "ZOE"]]}}
    player = Player(root=plant(tmp_path, {"scores.0": envelope(stored, version=1)}))
    sign(finish(player, 20), "al\n")
    assert {data[:8] for data in saves_in(player).values() if b"tables" in data} == {b"SNAKE 2 "}
    assert tables_after_reset(player)["classic normal"] == [[90, "ZOE"], [20, "AL"]]


def test_a_score_is_safe_before_any_initials():
    assert tables_after_reset(finish(Player(), 40)) == {"classic normal": [[40, ""]]}


def test_a_record_is_celebrated_and_signed_with_the_stick(expect_screen):
    player = finish(Player(), 40)
    player.tap()
    player.run(1000)
    expect_screen("initials-best", player.board.frame())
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
    player.store.sign_score("classic normal", 40, "ZOE")
    player.app.pause()
    player.send("reset")
    finish(player, 20).tap()
    assert player.state == "initials"
    for _ in range(3):
        player.tap()
    assert player.state == "title"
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


def test_quitting_from_the_pause_keeps_the_score_and_offers_the_signing():
    player = Player().start()
    player.eat()
    player.tap()
    player.flick("left", "left")
    player.run(60)
    player.tap()
    assert player.state == "initials"
    sign(player, "al\n")
    assert tables_after_reset(player) == {"classic normal": [[10, "AL"]]}


@pytest.mark.parametrize(("answer", "left"), [((), 1), (("right",), 0)], ids=["no", "yes"])
def test_the_menu_shows_the_tables_and_clears_them_after_asking(answer, left, expect_screen):
    player = finish(Player(), 120)
    player.send("reset")
    sign(player, "aaa\n")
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
    assert tables_after_reset(player) == {"levels normal": [[10, ""]]}
