"""The drivers' tile arithmetic against the models', and both against worked examples."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.portable.frames import AMBER, GREEN, RED
from tests.support.bench_top import open_deck, wired_as
from tests.support.player import Player

LAYOUTS = st.fixed_dictionaries(
    {
        "width": st.sampled_from([8, 16, 32]),
        "height": st.sampled_from([8, 16]),
        "start": st.sampled_from(["top-left", "top-right", "bottom-left", "bottom-right"]),
        "order": st.sampled_from(["rows", "columns"]),
        "zigzag": st.booleans(),
        "rotation": st.sampled_from([0, 90, 180, 270]),
        "mirror": st.booleans(),
        "serpentine": st.booleans(),
    }
)
PANELS = st.fixed_dictionaries(
    {
        "type": st.sampled_from(["serial", "scanned", "ws2812"]),
        "swap_colors": st.booleans(),
        "row_on": st.sampled_from(["high", "low"]),
        "column_on": st.sampled_from(["high", "low"]),
    }
)
LETTER_F = [(1, 1), (2, 1), (3, 1), (1, 2), (1, 3), (2, 3), (1, 4), (1, 5)]


@given(st.sampled_from(["matrixdeck-v1", "matrixdeck-s3"]), PANELS, LAYOUTS)
def test_what_is_drawn_is_what_is_seen_on_any_panel(name, panel, tiles):
    if panel["type"] == "scanned":
        tiles |= {"width": 8, "height": 8}
    board, deck = open_deck(*wired_as({"board": name, "panel": panel, "tiles": tiles}))
    letter = bytes(AMBER * ((at % 32, at // 32) in LETTER_F) for at in range(512))
    noise = bytes(random.Random(1).choices(range(4), k=512))
    for picture in (letter, bytes([RED]) * 512, noise, bytes(512)):
        for at, color in enumerate(picture):
            deck.canvas.pixel(at % 32, at // 32, color)
        deck.show()
        board.clock.advance(20)
        assert board.frame() == picture


@pytest.mark.parametrize(
    ("tiles", "place", "led"),
    [
        ({}, (0, 1), 31),
        ({}, (16, 0), 256),
        ({"serpentine": False}, (0, 1), 16),
        ({"start": "top-right"}, (16, 0), 0),
        ({"mirror": True}, (15, 0), 0),
        ({"rotation": 90}, (15, 1), 1),
        ({"rotation": 270}, (0, 15), 0),
        ({"width": 32, "height": 8, "rotation": 90, "mirror": True}, (31, 7), 0),
        ({"width": 32, "height": 8, "rotation": 270, "mirror": True}, (1, 7), 8),
        ({"width": 8, "height": 8, "zigzag": True}, (24, 8), 256),
        ({"width": 8, "height": 8, "order": "columns"}, (0, 8), 64),
    ],
)
def test_worked_examples_on_the_ws2812_wire(tiles, place, led):
    board, deck = open_deck(*wired_as({"panel": {"type": "ws2812"}, "tiles": tiles}))
    deck.canvas.pixel(*place, GREEN)
    deck.show()
    assert [at for at, level in enumerate(board.panel.levels) if level] == [3 * led]


def film(overrides):
    """Title, play, a meal, a pause and the end, each seen once the panel has settled."""
    player = Player(1, *wired_as(overrides))
    frames = []

    def look():
        player.run(40)
        frames.append(player.board.frame())

    look()
    player.start()
    while not player.game.score:
        player.head_for_food()
        player.next_move()
        look()
        frames[-1] = frames[-1].replace(bytes([RED]), b"\0")  # a blink may wait for a move
    player.until_state("gameover")
    for _ in range(3):
        player.run(1000)
        look()
    return frames


@pytest.mark.parametrize("name", ["matrixdeck-v1", "matrixdeck-s3"])
@pytest.mark.parametrize("kind", ["serial", "scanned", "ws2812"])
def test_one_game_looks_the_same_on_every_board_and_panel(name, kind):
    assert film({"board": name, "panel": {"type": kind}}) == film({})
