"""The game on a MAX7219, as its LEDs show it."""

import json
from itertools import combinations

import pytest

from host_sim.cpython import runtime
from host_sim.portable.frames import RED, WIDTH
from host_sim.portable.hardware.board import Board
from snake.rules.field import NOWHERE, WALL
from snake.rules.specials import KINDS
from tests.support.player import Player

DECK = {"panel": {"type": "max7219"}, "stick2": {"x": 34, "y": 35}}


def one_color():
    config = runtime.load_firmware("deck.config").resolve(DECK, "ESP32")
    player = Player(board=Board(config), deck_json=json.dumps(DECK))
    player.run(100)
    return player


def film(player, frames=48):
    """A frame every 50 ms, while the snakes stand still."""
    player.match.move_due_ms = 60_000
    return [(player.run(50), player.board.frame())[1] for _ in range(frames)]


def rhythm(frames, cell):
    """The share of the time that a cell is lit, and its changes a second."""
    lit = [frame[cell] for frame in frames]
    changes = sum(lit[at] != lit[at - 1] for at in range(len(lit)))
    return sum(lit) / len(lit), changes * 20 / len(lit)


def area(frame, left, top, width, height):
    return [frame[y * WIDTH + left :][:width] for y in range(top, top + height)]


def with_special():
    player = one_color().choose("arcade")
    player.game.specials.left_ms = 1
    player.next_move()
    return player


@pytest.mark.parametrize("mode", ["levels", "arcade", "coop"])
def test_each_pair_of_things_blinks_differently(mode):
    player = with_special() if mode == "arcade" else one_color().choose(mode)
    game = player.game
    things = {"head": player.snake.head, "body": player.snake.neck, "food": game.foods[0]}
    if mode == "arcade":
        things |= {"special": game.specials.cell, "timer": 15 * WIDTH}
    frames = film(player)
    rhythms = {name: rhythm(frames, cell) for name, cell in things.items()}
    assert min(share for share, _ in rhythms.values()) >= 0.45
    for one, other in combinations(rhythms, 2):
        (share, rate), (other_share, other_rate) = rhythms[one], rhythms[other]
        assert abs(share - other_share) > 0.15 or abs(rate - other_rate) > 2, (one, other)
    if mode == "coop":
        assert rhythm(frames, game.snakes[1].head) == (1, 0)


@pytest.mark.parametrize("mode", ["levels", "coop", "versus"])
def test_no_snake_has_a_gap_even_under_the_score(mode):
    player = one_color().choose(mode, score="always")
    player.match.view.caption.number = 10**7  # as wide as the panel
    layers = player.match.view._layers
    bodies = [snake.segment(at) for snake in player.game.snakes for at in range(1, snake.length)]
    for cell in range(2 * WIDTH, 3 * WIDTH):
        layers.paint(cell, RED)
        bodies.append(cell)
    assert all(frame[cell] for frame in film(player) for cell in bodies)


def test_the_halos_differ_and_so_do_the_two_timers():
    player = with_special()
    specials = player.game.specials
    player.match.move_due_ms = 60_000
    y, x = divmod(specials.cell, WIDTH)
    looks = set()
    for specials.kind in KINDS:
        player.run(100)
        looks.add(max(b"".join(area(frame, x - 1, y - 1, 3, 3)) for frame in film(player, 16)))
    assert len(looks) == len(KINDS)
    assert max(frame[-WIDTH:][:6] for frame in film(player, 16)) == b"\1\1\0\0\1\1"
    specials.cell, specials.in_effect = NOWHERE, True
    assert max(frame[-WIDTH:][:6] for frame in film(player, 16)) == b"\1\1\1\0\1\1"


def test_a_head_is_lit_as_it_arrives():
    player = one_color().choose("wrap")
    for _ in range(12):
        player.next_move()
        player.run(4)
        assert player.head in player.cells_in(RED)


def test_the_pause_reads_the_same_over_a_maze_and_takes_turns_with_it(expect_screen):
    plain, maze = one_color().choose("classic"), one_color().choose("levels", level=8)
    for player in (plain, maze):
        player.tap()
    assert area(maze.board.frame(), 0, 8, 32, 8) == area(plain.board.frame(), 0, 8, 32, 8)
    expect_screen("one-color-pause", maze.board.frame())
    walls = [cell for cell, thing in enumerate(maze.game.field.cells) if thing == WALL]
    assert any(all(frame[cell] for cell in walls) for frame in film(maze))


def test_the_score_hides_no_wall_for_long_and_none_near_the_head():
    player = one_color().choose("levels", level=8, score="always")
    player.game.score = player.match.view.caption.number = 1230
    walls = [cell for cell, thing in enumerate(player.game.field.cells) if thing == WALL]
    whole = [all(frame[cell] for cell in walls) for frame in film(player, 24)]
    assert 6 <= sum(whole) <= 10
    player.snake.head = 5 * WIDTH + 18
    player.run(100)
    assert all(frame[cell] for frame in film(player, 24) for cell in walls)


def test_a_crash_flashes_the_head_and_what_it_hit_in_turn():
    player = one_color().choose("custom", start_length=9)
    player.flick("up", "left")
    player.next_move()
    player.flick("down")
    player.until_state("gameover")
    seen = {(frame[player.snake.head], frame[player.snake.target]) for frame in film(player, 12)}
    assert seen == {(0, 1), (1, 0)}


@pytest.mark.parametrize("mode", ["levels", "versus", "big"])
def test_a_game_looks_the_same_in_any_skin(mode, expect_screen):
    classic, coral = (one_color().choose(mode, skin=skin) for skin in ("classic", "coral"))
    frames = film(classic, 10)
    assert frames == film(coral, 10)
    expect_screen(f"one-color-{mode}", max(frames, key=sum))


def test_the_menu_offers_no_skin_and_the_test_one_fill(expect_screen):
    player = one_color()
    player.flick("down")
    with pytest.raises(AssertionError, match="there is no SKIN"):
        player.turn_to("SKIN")
    player.turn_to("TEST").tap()
    expect_screen("one-color-test", player.board.frame())
    player.run(1600)
    assert len(player.cells_in(RED)) == 512
    player.tap()
    player.tap()
    player.send("press", "click")
    player.run(100)
    assert {(7, 4), (8, 4)} & player.cells_in(RED) == {(7, 4)}  # the stick's dot, in its lit box
