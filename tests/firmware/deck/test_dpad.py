"""Boards with four buttons for a stick, or with nothing but a stick."""

import json

import pytest

from tests.support.bench_top import wired_as
from tests.support.player import Player
from tools.formats import deck_file

DPAD = {"stick": None, "dpad": {"up": 13, "right": 14, "down": 4, "left": 15}}
ONLY_A_STICK = {"buttons": {"a": None, "b": None, "x": None, "y": None}}


@pytest.mark.parametrize(
    "deck_json",
    [DPAD, {"board": "matrixdeck-s3", "dpad": DPAD["dpad"]}, ONLY_A_STICK],
    ids=json.dumps,
)
def test_the_menu_a_game_and_the_initials_can_be_worked(deck_json):
    player = Player(1, *wired_as(deck_json))
    player.flick("down")
    while player.menu_word != "TEST":
        player.flick("left")
        player.run(20)  # a button needs longer than a stick to count as released
    player.tap()
    for _ in range(6):
        player.run(60)
        player.tap()
    player.start().eat(2)
    player.until_state("gameover")
    player.tap()
    assert player.state == "initials"
    player.look()
    player.send("stick", 0, 100)
    player.run(950)
    player.send("stick", 0, 0)
    for _ in range(3):
        player.tap()
    assert player.store.scores.table("classic normal") == [[20, "HAA"]]


def test_two_buttons_at_once_are_two_turns():
    player = Player(1, *wired_as(DPAD))
    player.board.pressed |= {13, 15}
    pushes = []
    for _ in range(5):
        if player.deck.stick.poll(4):
            pushes.append((player.deck.stick.dx, player.deck.stick.dy))
    assert pushes == [(-1, 0), (0, -1)]


def test_naming_the_clicks_pin_for_a_makes_the_click_a():
    config = deck_file.parse(b'{"buttons": {"a": 27}}')
    assert (config["buttons"]["a"], config["stick"]["click"]) == (27, None)


@pytest.mark.parametrize(
    ("deck_json", "cause"),
    [
        ({"stick": None}, "either a stick or a dpad"),
        ({**DPAD, "stick": {"x": 34}}, "either a stick or a dpad"),
        ({"dpad": {"up": 13}}, "dpad.down is missing"),
        ({"dpad": {**DPAD["dpad"], "up": 34}}, "no pull-up"),
        ({**DPAD, "buttons": {"a": None}}, "buttons.a is missing"),
    ],
)
def test_a_board_that_could_not_be_played_is_refused_and_still_boots(deck_json, cause):
    with pytest.raises(deck_file.DeckFileError, match=cause):
        deck_file.parse(json.dumps(deck_json).encode())
    assert Player(deck_json=json.dumps(deck_json)).state == "bad_config"
