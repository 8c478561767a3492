"""The worker process: it answers pickled requests on its standard input, until that ends."""

import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from tools.bots.bot import Bots
from tools.bots.faults import Forfeit
from tools.bots.referee import Referee
from tools.bots.watchdog import Watchdog
from tools.common.errors import UserError, explain


def main(folder: str, move_seconds: float, may_print: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C ends
    sys.dont_write_bytecode = True  # into the user's folders
    # The pipes move out of the way, so that nothing a bot reads or writes can touch them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    if not may_print:
        os.dup2(nowhere, 2)
    os.dup2(2, 1)
    watchdog = Watchdog(Path(folder), move_seconds)
    bots = Bots(watchdog)
    with suppress(EOFError, BrokenPipeError):
        while True:
            reply = _answer(bots, *pickle.load(requests))
            watchdog.rest()
            pickle.dump(reply, replies)
            replies.flush()
    watchdog.exit(0)  # without waiting for any thread that a bot has started


def _answer(bots: Bots, verb: str, *arguments: Any) -> object:
    try:
        if verb == "play":
            return Referee(arguments[0], bots).play()
        if verb == "load":
            bots.load(*arguments)
            return None
        seat, state = arguments
        state.walls = frozenset(sorted(state.walls))  # pickling can change a set's order
        return bots.choose(seat, state)
    except Forfeit as forfeit:
        return forfeit.fault
    except Exception as error:  # A bot's own would be a Forfeit, so no bot is to blame.
        if not (message := explain(error)):
            raise
        return UserError(message)
