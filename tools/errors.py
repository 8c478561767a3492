"""The failure that the command line reports without a traceback."""

from collections.abc import Iterator
from contextlib import contextmanager


class UserError(Exception):
    """Something that the user can put right. The message names the cause and the cure."""


@contextmanager
def on_ctrl_c(state: str) -> Iterator[None]:
    """Has Ctrl-C in this block say what state things are left in, unless an inner block has."""
    try:
        yield
    except KeyboardInterrupt as interrupt:
        interrupt.args = interrupt.args or (state,)
        raise
