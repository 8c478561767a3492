from host_sim.portable.frames import AMBER, GREEN, RED
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.wiring import S3
from tests.support.player import Player


def holding_a_at_power_on(board):
    board.set_button("a", True)
    player = Player(board=board)
    player.run(100)
    player.send("release", "a")
    return player


def test_it_lights_every_led_in_every_colour_then_sounds_and_leaves(expect_screen):
    player = holding_a_at_power_on(Board())
    expect_screen("test-red", player.board.frame())
    for color in (RED, GREEN, AMBER):
        player.run(1600)
        assert len(player.cells_in(color)) == 512
        player.tap()
    player.run(60)
    expect_screen("test-layout", player.board.frame())
    player.tap()
    player.tap()
    assert player.board.tone
    player.tap()
    assert player.state == "title"


def test_it_shows_the_sticks_and_buttons(expect_screen):
    player = holding_a_at_power_on(Board(S3))
    player.run(50)
    for _ in range(4):
        player.tap()
    player.send("stick", -100, 100)
    player.send("stick2", 100, 0)
    player.send("press", "x")
    player.run(100)
    assert player.cells_in(RED) == {(5, 7), (26, 4)}
    expect_screen("test-controls", player.board.frame())
