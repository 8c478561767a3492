"""Puts MicroPython on a board that has none."""

from tools.blank_board.offer import add_arguments, offer_micropython, with_micropython

__all__ = ["add_arguments", "offer_micropython", "with_micropython"]
