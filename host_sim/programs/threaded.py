"""Lets a user's code block, loop and sleep on the virtual clock.

The code has a thread of its own, but only one thread runs at a time: each wait hands control
back to the simulator. So the same inputs always give the same frames.
"""

import threading
from collections.abc import Callable

from host_sim.portable.hardware.arguments import checked_int
from host_sim.portable.runner import Runner

# Code that never waits must let time pass all the same. A step is a rough estimate for an
# ESP32, and steps count only once they add up to _BUSY_US with no time passing.
_STEP_US = 20
_BUSY_US = 4000


class Coroutine:
    """Runs a function in its own thread, so that it can stop at any depth and go on later."""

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


class Threaded(Runner):
    _thread: Coroutine
    _busy_us = _busy_since = 0
    _interrupted = _resetting = False

    def _resume(self) -> None:
        """Runs the thread until it waits or ends."""
        self.board.on_reset = self._reset_by_program
        self.board.clock.sleep_ms = self._sleep_ms  # type: ignore[method-assign]
        self._thread.resume()
        del self.board.clock.sleep_ms
        self.board.on_reset = None
        if self._resetting:
            self._boot()
            self._next_pass += 1  # or code that resets at once would stop the clock

    # The rest runs in the thread.

    def _step(self) -> bool:
        self._busy_us += _STEP_US
        if self._busy_us >= _BUSY_US:
            self._wait(self._busy_us // 1000)
        return True

    def _sleep_ms(self, ms: int) -> None:
        self._wait(max(0, checked_int(ms)))

    def _wait(self, ms: int) -> None:
        self._next_pass = self.now + ms
        self._thread.suspend()
        if self.now != self._busy_since:
            self._busy_us, self._busy_since = 0, self.now
        if self._interrupted:
            self._interrupted = False
            raise KeyboardInterrupt

    def _reset_by_program(self) -> None:
        self._resetting = True
        self._thread.suspend()
