"""Puts MicroPython on a board that has none."""

from tools.board.blank.offer import add_arguments, offer_micropython, with_micropython

__all__ = ["add_arguments", "offer_micropython", "with_micropython"]
