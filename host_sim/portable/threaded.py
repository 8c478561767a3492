"""Lets a user's code block, loop, sleep and reset the board, on the virtual clock.

The code has a thread of its own, but only one thread runs at a time: each wait hands control
back to the simulator. So the same inputs always give the same frames.
"""

import sys

from host_sim.portable.hardware.arguments import checked_int
from host_sim.portable.runner import Reset, Runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# Code that never waits must let time pass all the same. A step is a rough estimate for an
# ESP32, and steps count only once they add up to _BUSY_US with no time passing.
_STEP_US = 20
_BUSY_US = 4000
_MICROPYTHON_STACK_BYTES = 256 * 1024  # its usual one is too small for nested imports


def _start_thread(function: "Callable[[], None]") -> None:
    if sys.implementation.name == "micropython":
        import _thread

        _thread.stack_size(_MICROPYTHON_STACK_BYTES)
        _thread.start_new_thread(function, ())
    else:
        import threading  # which debuggers and profilers follow

        threading.Thread(target=function, daemon=True).start()


class Coroutine:
    """Runs a function in its own thread, so that it can stop at any depth and go on later."""

    def __init__(self, function: "Callable[[], None]") -> None:
        import _thread  # only here, since the browser's MicroPython has none

        self._function = function
        self._go_on, self._stopped = _thread.allocate_lock(), _thread.allocate_lock()
        self._go_on.acquire()
        self._stopped.acquire()
        self.running = self.waiting = False
        self._raised: BaseException | None = None

    def resume(self) -> None:
        """Runs it until it waits or ends. What it raises is raised here."""
        self.running = True
        if self.waiting:
            self.waiting = False
            self._go_on.release()
        else:
            _start_thread(self._run)
        self._stopped.acquire()
        self.running = False
        if self._raised:
            raise self._raised

    def suspend(self) -> None:
        self.waiting = True
        self._stopped.release()
        self._go_on.acquire()

    def _run(self) -> None:
        try:
            self._function()
        except BaseException as error:
            self._raised = error
        self._stopped.release()


class Threaded(Runner):
    """A reset never continues the old thread, so its code cleans nothing up, as on a board."""

    _thread: Coroutine | None = None
    _interrupted = False

    def _reset_chip(self) -> None:
        self.board.reset_chip()
        self.board.on_reset = self._hard_reset
        self.error = None
        self._thread = None
        self._interrupted = self._resetting = False
        self._busy_us = 0
        self._busy_since = self._next_pass = self.now

    def _resume(self) -> None:
        """Runs the thread until it waits or ends."""
        assert self._thread
        self.board.clock.sleep_ms = self._sleep_ms  # type: ignore[method-assign]
        try:
            self._thread.resume()
        finally:
            del self.board.clock.sleep_ms
        if self._resetting:
            raise Reset

    def _hard_reset(self) -> None:
        """Does not return. In the thread an exception would not do, since a game could catch it."""
        if self._thread and self._thread.running:
            self._resetting = True
            self._thread.suspend()
        raise Reset

    # The rest runs in the thread.

    def _step(self) -> bool:
        self._busy_us += _STEP_US
        if self._busy_us >= _BUSY_US:
            self._wait(self._busy_us // 1000)
        return True

    def _sleep_ms(self, ms: int) -> None:
        self._wait(max(0, checked_int(ms)))

    def _wait(self, ms: int) -> None:
        assert self._thread
        self._next_pass = self.now + ms
        self._thread.suspend()
        if self.now != self._busy_since:
            self._busy_us, self._busy_since = 0, self.now
        if self._interrupted:
            self._interrupted = False
            raise KeyboardInterrupt
