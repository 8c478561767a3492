"""Runs a function in a thread of its own, taking turns with its caller."""

import threading
from collections.abc import Callable


class Coroutine:
    """A function that can stop at any depth of calls, and go on later."""

    def __init__(self, function: Callable[[], None]) -> None:
        self._function = function
        self._go_on, self._stopped = threading.Lock(), threading.Lock()
        self._go_on.acquire()
        self._stopped.acquire()
        self.waiting = self.ended = False

    def resume(self) -> None:
        if self.waiting:
            self.waiting = False
            self._go_on.release()
        else:
            threading.Thread(target=self._run, daemon=True).start()
        self._stopped.acquire()

    def suspend(self) -> None:
        self.waiting = True
        self._stopped.release()
        self._go_on.acquire()

    def _run(self) -> None:
        try:
            self._function()
        finally:
            self.ended = True
            self._stopped.release()
