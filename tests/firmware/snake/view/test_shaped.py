"""The game on an OLED, as its glass shows it."""

import json

import pytest

from host_sim.cpython import runtime
from host_sim.portable.frames import WIDTH
from host_sim.portable.hardware.board import Board
from snake.rules.field import WALL
from tests.support.player import Player

DECK = {"panel": {"type": "ssd1306"}, "stick2": {"x": 34, "y": 35}}
DARK, SOLID = bytes(16), b"\1" * 16


def oled():
    config = runtime.load_firmware("deck.config").resolve(DECK, "ESP32")
    player = Player(board=Board(config), deck_json=json.dumps(DECK))
    player.run(100)
    return player


def dots(player, cell):
    pixels = player.board.panel.pixels()
    corner = cell // WIDTH * 512 + cell % WIDTH * 4
    return b"".join(pixels[corner + 128 * row :][:4] for row in range(4))


def still(player):
    player.match.move_due_ms = 60_000
    player.run(100)
    return player


def test_each_thing_has_a_shape_of_its_own():
    arcade = oled().choose("arcade")
    arcade.game.specials.left_ms = 1
    arcade.next_move()
    snake, game = still(arcade).snake, arcade.game
    edge, timer = WIDTH // 2, 15 * WIDTH + 1
    cells = [snake.head, snake.neck, game.foods[0], game.specials.cell, edge, timer]
    shapes = [DARK, SOLID, *(dots(arcade, cell) for cell in cells)]
    maze, versus = still(oled().choose("levels")), still(oled().choose("versus"))
    shapes.append(dots(maze, maze.game.field.cells.index(WALL)))
    shapes += [
        dots(versus, cell) for cell in (versus.game.snakes[1].head, versus.game.snakes[1].neck)
    ]
    assert len(set(shapes)) == len(shapes)


def test_an_edge_that_can_be_crossed_has_no_line():
    assert dots(still(oled().choose("wrap")), WIDTH // 2) == DARK


def test_the_edge_makes_way_for_the_pause():
    player = still(oled().choose("classic"))
    edge = dots(player, WIDTH // 2)
    player.tap()
    player.run(200)
    assert (player.state, dots(player, WIDTH // 2)) == ("pause", DARK)
    player.tap()
    player.until_state("play")
    assert dots(player, WIDTH // 2) == edge != DARK


def test_words_are_solid_before_and_after_a_game():
    player = oled()
    assert {dots(player, cell) for cell in range(512)} == {DARK, SOLID}
    player.choose("classic").until_state("gameover")
    player.run(1000)
    assert {dots(player, cell) for cell in range(512)} == {DARK, SOLID}


@pytest.mark.parametrize("mode", ["arcade", "versus", "big"])
def test_no_move_leaves_an_old_shape_behind(mode):
    player = oled()
    player.app.start(mode, autopilot=True)
    player.until_state("play")
    for _ in range(40):
        player.next_move()
        player.run(30)
        player.deck.stall()  # sends what is left
        shown = player.board.panel.pixels()
        player.deck.panel._mark(0, 256)
        player.deck.stall()
        assert player.board.panel.pixels() == shown
