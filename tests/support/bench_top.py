"""The hardware layer alone on a fake board, with no game on top."""

from host_sim.cpython.runtime import Runtime
from host_sim.portable.board import Board
from host_sim.portable.modules import fake_modules

PASS_MS = 4


def open_deck(board=None):
    board = board or Board()
    return board, Runtime().boot(fake_modules(board, 0))("deck").Deck()
