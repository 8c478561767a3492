from pathlib import Path

import pytest

from snake.rules.game import GAME_OVER, SPARED
from snake.rules.modes import MODES
from tests.support.bench_top import wired_as
from tests.support.games import body
from tests.support.player import Player


def position(player):
    match, game = player.match, player.game
    return {
        "field": (bytes(game.field.cells), game.field.free_count, game.field.wraps, game.foods),
        "snakes": [(body(game, s.number), s.heading, s.wins, s.to_shed) for s in game.snakes],
        "rules": (vars(game.mode), game.difficulty.name, game.dice.state),
        "progress": (game.score, game.target, game.lives, game.period_ms, match.level),
        "special": game.specials and {**vars(game.specials), "kind": game.specials.kind.name},
        "due": match.move_due_ms,
    }


def paused_in(mode, ms=20_000):
    """The autopilot plays up to an interesting position, and a person pauses there."""
    player = Player(1, *wired_as({"stick2": {"x": 34, "y": 35}}))
    player.store.settings.update(difficulty="hard", width=10, foods=3, wraps=True)
    player.app.start(mode, True)
    player.run(ms)
    player.until_state("play")
    player.match.humans = player.game.mode.humans
    player.tap()
    return player


@pytest.mark.parametrize("mode", [mode.name for mode in MODES])
def test_every_mode_goes_on_from_exactly_where_it_was_paused(mode):
    player = paused_in(mode)
    before = position(player)
    assert before["progress"][0] > 0
    player.send("reset")
    assert player.state == "resume"
    assert position(player) == before
    player.tap()
    player.until_state("play")
    player.next_move()
    assert position(player)["snakes"] != before["snakes"] or player.state != "play"


def test_the_offer_stands_until_the_game_has_ended(expect_screen):
    player = Player().start()
    player.eat()
    player.tap()
    for _ in range(2):
        player.send("reset")
        player.run(20)
        expect_screen("resume", player.board.frame())
    player.tap()
    player.until_state("play")
    player.send("reset")
    assert player.state == "resume"
    player.tap()
    player.until_state("gameover")
    player.send("reset")
    assert player.state == "title"


def test_a_board_that_fell_asleep_in_the_pause_offers_it_too():
    player = Player().start()
    player.run(30)
    player.tap()
    player.board.clock.stall(200_000)
    player.run(20)
    assert player.board.asleep
    player.send("reset")
    assert player.state == "resume"


def test_a_ghost_that_lies_across_itself_is_restored():
    player = Player().choose("arcade")
    game, snake = player.game, player.snake
    for heading in (1, 1, 1, 0, 3, 2, 2):
        snake.aim = heading
        snake.grow_into(game.field, game.field.neighbour(snake.head, heading))
    player.tap()
    before = position(player)
    assert len(set(before["snakes"][0][0])) < snake.length
    player.send("reset")
    assert position(player) == before


def test_booting_into_the_hardware_test_does_not_confuse_the_saves():
    player = Player().start()
    for _ in range(3):  # the newest save ends up with a high serial number
        player.run(30)
        player.tap()
    player.send("press", "a")
    player.send("reset")
    player.send("release", "a")
    player.tap("b")
    player.start().eat()
    player.tap()
    player.send("reset")
    assert (player.state, player.game.score) == ("resume", 10)


def test_a_reset_wins_no_second_move_of_grace():
    player = Player().choose("classic", difficulty="easy")
    while player.game.step() != SPARED:
        pass
    player.tap()
    player.send("reset")
    assert player.game.step() == GAME_OVER


def test_a_snake_that_was_shrinking_goes_on_shrinking():
    player = Player().choose("arcade")
    player.snake.to_shed = 4
    player.tap()
    player.send("reset")
    assert player.snake.to_shed == 4


def test_a_power_cut_while_a_save_is_erased_does_not_bring_back_an_older_one(monkeypatch):
    player = Player().start()
    for score in (10, 20):
        player.game.score = score
        player.app._change_scene("play")
        player.app.pause()
    unlink = Path.unlink

    def unlink_and_lose_power(path):
        unlink(path)
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", unlink_and_lose_power)
        player.store.forget_paused()
        with pytest.raises(SystemExit):
            player.store.save()
    player.send("reset")
    assert (player.state, player.game.score) == ("resume", 20)
