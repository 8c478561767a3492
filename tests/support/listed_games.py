"""Games for a virtual board, and a player's way into and out of them."""

from pathlib import Path

LIBRARY = {"/lib/extra.py": b"WORD = 'lib'"}
RACER_SAYS = "__main__ lib mine oval ['track.txt']"
_RACER = """import os, sys, extra, snake
def update(deck):
    if not deck.load():
        deck.save({{'best': 1}})
    print(__name__, extra.WORD, snake.WORD, open('data/track.txt').read(), os.listdir('data'))
    {then}
"""


def write_racer(then="pass"):
    Path("Racer/data").mkdir(parents=True)
    Path("Racer/main.py").write_text(_RACER.format(then=then))
    Path("Racer/snake.py").write_text("WORD = 'mine'")
    Path("Racer/data/track.txt").write_text("oval")


def red_game(then):
    start = "deck.canvas.fill(1); deck.show(); print('playing')"
    return f"import time\ndef update(deck):\n {start}\n {then}\n"


def play_for(board, ms):
    enough = board.clock_ms + ms
    board.wait_until(lambda: board.clock_ms >= enough)


def choose_first_game(board):
    """From the title."""
    starts = board.starts
    for tilt in (0, -100, 0):
        board.tilt(0, tilt)
        play_for(board, 300)
    board.set_button("a", True)
    board.wait_until(lambda: board.starts > starts)
    board.set_button("a", False)


def leave(board):
    starts = board.starts
    board.set_button("a", True)
    board.tilt(0, 100)
    board.wait_until(lambda: board.starts > starts)
    board.set_button("a", False)
    board.tilt(0, 0)
