"""A game that was chosen from the deck's list. However it ends, a reset leads back to the list."""

import gc
import io
import os
import sys

from micropython import const

from deck import Deck, note
from deck.loader import Game
from deck.way_out import WayOut
from on_demand import unload

_LONGEST_MESSAGE = const(80)

_reserve = [bytearray(256)]  # room to unload a game that has filled the heap


def play_listed(deck: Deck) -> None:
    """Does not return. Only Ctrl-C ends it without a reset."""
    game = Game(deck, deck.chosen_game)
    way_out = WayOut(deck, note.pack(ended_game=game.name))
    loaded = tuple(sys.modules)  # the loader's helpers go with the game: that is room to report it
    fault = ""
    try:
        if game.start():
            while not way_out.is_wanted():
                deck.rest(game.tick())
    except (Exception, SystemExit) as error:
        _reserve.clear()
        game.names.clear()
        _unload_all_but(loaded)
        if not isinstance(error, SystemExit) or any(error.args):
            Deck.latest.stall()
            fault = _report(error, game.path)
    finally:
        way_out.close()
        Deck.latest.close()
    note.reset_with(note.pack(ended_game=game.name, fault=fault))


def _unload_all_but(names: tuple[str, ...]) -> None:
    for name in list(sys.modules):
        if name not in names:
            unload(name)
    gc.collect()


def _report(error: BaseException, path: str) -> str:
    """Prints the traceback. Returns one line for the panel."""
    os.chdir("/")  # where the firmware was copied to / as it is, its path is relative
    from deck.tracebacks import users_line  # only now, so that the game had its memory

    trace = io.StringIO()
    sys.print_exception(error, trace)
    text = trace.getvalue().strip()
    print(text)
    message = text.split("\n")[-1][:_LONGEST_MESSAGE]
    file, line = users_line(text, path)
    return f"{file.rpartition('/')[2]} line {line}: {message}" if line else message
