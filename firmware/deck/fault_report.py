"""Tells the player what went wrong in a game from the list."""

import io
import sys

from micropython import const

from deck.tracebacks import users_line

_LONGEST_MESSAGE = const(80)


def report(error: BaseException, path: str) -> str:
    """Prints the traceback. Returns one line for the panel."""
    trace = io.StringIO()
    sys.print_exception(error, trace)
    text = trace.getvalue().strip()
    print(text)
    message = text.split("\n")[-1][:_LONGEST_MESSAGE]
    file, line = users_line(text, path)
    return f"{file.rpartition('/')[2]} line {line}: {message}" if line else message
