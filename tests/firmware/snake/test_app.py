import pytest

from host_sim.cpython.runtime import Runtime
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules
from tests.support.player import Player


def break_the_game(player, message="broken"):
    def step():
        raise RuntimeError(message)

    player.game.step = step


def test_it_boots_to_the_title(expect_screen):
    player = Player()
    player.run(10)
    expect_screen("title", player.board.frame())


def test_start_counts_as_input():
    player = Player()
    player.app.idle_ms = 170_000
    player.app.start("wrap")
    player.run(100)
    assert player.state == "play"


def test_a_mode_that_is_left_on_the_title_is_saved():
    player = Player()
    player.flick("right")
    player.until_state("demo")
    player.send("reset")
    assert player.store.settings["mode"] == "wrap"


def test_a_pass_that_overruns_asks_for_no_negative_wait():
    player = Player()
    player.deck.show = lambda: player.board.clock.advance(50)
    assert player.app.tick() == 0


def test_an_exception_is_printed_logged_and_shown_and_the_title_returns(capsys, expect_screen):
    player = Player().start()
    break_the_game(player)
    player.run(300)
    expect_screen("fault", player.board.frame())
    assert "RuntimeError: broken" in capsys.readouterr().err
    assert "RuntimeError: broken" in (player.runtime.root / "crash.log").read_text()
    player.until_state("title", 2000)
    player.start().next_move()
    assert player.head == (17, 8)


def test_the_log_is_bounded_and_keeps_the_latest():
    player = Player()
    for count in range(12):
        break_the_game(player.start(), f"fault {count}")
        player.run(3000)
    log = (player.runtime.root / "crash.log").read_text()
    assert len(log) <= 2048
    assert "fault 10" in log
    assert log.endswith("fault 11\n")


def test_a_log_that_cannot_be_written_does_not_stop_the_game():
    player = Player().start()
    (player.runtime.root / "crash.log").mkdir()
    break_the_game(player)
    player.until_state("title")
    assert player.error is None


def test_an_exception_that_repeats_at_once_stops_dark():
    player = Player().start()
    player.deck.stick.poll = None
    player.run(20)
    assert player.state == "stopped"
    assert (any(player.board.frame()), player.board.tone) == (False, 0)


def test_ctrl_c_in_a_tone_leaves_main_dark_and_silent():
    board = Board()

    def interrupt_the_start_tune(_ms):
        board.set_button("a", True)
        if board.tone and any(board.frame()):
            raise KeyboardInterrupt

    board.clock.on_sleep = interrupt_the_start_tune
    runtime = Runtime()
    with pytest.raises(KeyboardInterrupt):
        runtime.boot(fake_modules(board, 1, runtime.files))("main")
    assert (any(board.frame()), board.tone) == (False, 0)


def test_ctrl_c_inside_a_pass_is_not_swallowed():
    def interrupt(_ms):
        raise KeyboardInterrupt

    player = Player()
    player.deck.poll = interrupt
    with pytest.raises(KeyboardInterrupt):
        player.app.tick()
