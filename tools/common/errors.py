"""The failures that the command line reports without a traceback."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from host_sim.cpython.tracebacks import firmware_mistake

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT)


class UserError(Exception):
    """Something that the user can put right. The message names the cause and what to do."""


def explain(error: Exception) -> str | None:
    """What to tell the user, or None for a bug in the tools, which needs its whole traceback."""
    if isinstance(error, UserError):
        return str(error)
    if isinstance(error, OSError) and error.filename is not None:
        return f"Cannot use {error.filename}: {cause_and_advice(error)}"
    if mistake := firmware_mistake(error):
        return f"The firmware has a mistake. If you have edited it, mend this:\n{mistake}"
    if isinstance(error, OSError) and error.errno in _NO_ROOM:
        return f"A file could not be written: {error.strerror}. Make room, and try again."
    return None


def cause_and_advice(error: OSError) -> str:
    advice = "Check its permissions" if isinstance(error, PermissionError) else "Check the path"
    return f"{error.strerror}. {advice}."


@contextmanager
def on_ctrl_c(state: str) -> Iterator[None]:
    """`state` is printed if Ctrl-C ends this block. The innermost block's is used."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        interrupt.args = interrupt.args or (state,)
        raise
