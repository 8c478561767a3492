"""Keeps the latest exceptions in a small file, for a bug report."""

import io
import sys

from micropython import const

PATH = "/crash.log"
_MAX_BYTES = const(2048)


def record(error: Exception) -> None:
    """Prints the traceback, and adds it to the log if the flash will take it."""
    sys.print_exception(error)
    trace = io.StringIO()
    sys.print_exception(error, trace)
    try:
        with open(PATH, "rb") as log:
            earlier = log.read(_MAX_BYTES)
    except OSError:
        earlier = b""
    try:
        with open(PATH, "wb") as log:
            log.write((earlier + trace.getvalue().encode())[-_MAX_BYTES:])
    except OSError as cause:
        print("could not write", PATH, cause)
