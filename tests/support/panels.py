"""A deck without the game, on a board that is built as a deck.json says."""

import json
import random

from host_sim.portable.hardware.board import Board
from tests.support.bench_top import PASS_MS, open_deck
from tools.formats.deck_file import parse


def config_of(deck_json):
    return parse(json.dumps(deck_json).encode())


def deck_with(deck_json, plugged=True, **really):
    """`really` is where the panel differs from the file."""
    config = config_of(deck_json)
    board = Board(dict(config, panel=dict(config["panel"], **really)))
    if not plugged:
        board.panel.unplug()
    return open_deck(board, json.dumps(deck_json))


def run_passes(board, deck, ms):
    for _ in range(ms // PASS_MS):
        deck.poll(PASS_MS)
        deck.show()
        board.clock.advance(PASS_MS)


def draw_noise(deck, seed, cells=512):
    dice = random.Random(seed)
    for cell in dice.sample(range(512), cells):
        deck.canvas.pixel(cell % 32, cell // 32, dice.randrange(4))


def canvas_of(deck):
    return bytes(deck.canvas.pixel(x, y) for y in range(16) for x in range(32))
