"""Turns the signals that end a program into exceptions, but never in the middle of a pass."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

_ENDING = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Signals(ExitStack):
    """Installs its handlers when it is made, and restores the old ones when it is closed.

    With `hold_first`, the first signal only sets `caught`, and a second one raises.
    """

    def __init__(self, hold_first: bool = False) -> None:
        super().__init__()
        self._hold_first = hold_first
        self._deferring = False
        self.caught = 0
        for number in _ENDING:
            if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                previous = signal.signal(number, self._catch)
                self.callback(signal.signal, number, previous or signal.SIG_DFL)

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Holds a signal back until the block ends, so that no move or save is left half done."""
        self._deferring = True
        try:
            yield
        finally:
            self._deferring = False
        if self.caught:
            self._catch(self.caught, None)

    def _catch(self, number: int, _frame: object) -> None:
        hold = self._deferring or (self._hold_first and not self.caught)
        self.caught = number if hold else 0
        if not hold:
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)
