"""A game that was chosen from the deck's list. However it ends, a reset leads back to the list."""

import gc
import os
import sys

from deck import Deck, note
from deck.loader import Game
from deck.way_out import WayOut
from on_demand import unload

_ENDINGS = (Exception, SystemExit)  # made now: a full heap has no room even for this tuple
_reserve = [bytearray(2560)]  # room to unload and report a game that has filled the heap


def play_listed(deck: Deck) -> None:
    """Does not return. Only Ctrl-C ends it without a reset."""
    game = Game(deck, deck.chosen_game)
    way_out = WayOut(deck, note.pack(ended_game=game.name))
    loaded = tuple(sys.modules)
    fault = ""
    try:
        if game.start():
            while not way_out.is_wanted():
                deck.rest(game.tick())
    except _ENDINGS as error:
        _reserve.clear()
        game.names.clear()
        game.frames = None
        _unload_all_but(loaded)
        if not isinstance(error, SystemExit) or any(error.args):
            Deck.latest.stall()
            from deck.fault_report import report  # only now, to leave the game more memory

            fault = report(error, game.path)
    finally:
        way_out.close()
        Deck.latest.close()
    note.reset_with(note.pack(ended_game=game.name, fault=fault))


def _unload_all_but(kept: tuple[str, ...]) -> None:
    """One at a time, since there may be no room for a list. The firmware can then import again."""
    while name := next((name for name in sys.modules if name not in kept), ""):
        unload(name)
    gc.collect()
    sys.path[:] = [".frozen"]  # or the game's io.py would stand in for MicroPython's
    os.chdir("/")  # the path of `deck` may be relative
