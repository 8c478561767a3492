"""The hardware layer alone on a fake board, with no game on top."""

import json

from host_sim.cpython.runtime import Runtime, load_firmware
from host_sim.portable.hardware.board import Board
from host_sim.portable.hardware.modules import fake_modules

PASS_MS = 4
_config_file = load_firmware("deck.config_file")


def open_deck(board=None, deck_json=None):
    board = board or Board()
    runtime = Runtime()
    if deck_json:
        (runtime.root / "deck.json").write_text(deck_json)
    return board, runtime.boot(fake_modules(board, 0, runtime.files))("deck").Deck()


def wired_as(overrides):
    """A board that is built as this deck.json says, and the file's text."""
    text = json.dumps(overrides)
    return Board(_config_file.parse(text.encode())), text
