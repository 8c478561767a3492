"""Turns keys and gamepads into stick and button input that lasts long enough to be noticed."""

from collections import deque
from collections.abc import Callable, Hashable

from host_sim.portable.simulator import Simulator

PUSHES = {"left": (-100, 0), "right": (100, 0), "up": (0, -100), "down": (0, 100)}
_HOLD_MS = 30  # the firmware needs 25
_BACKLOG = 8  # four taps; more than that is a key repeating, and would play on after it is let go


class _Channel:
    """The stick or a button. It takes each state in turn, None being at rest."""

    def __init__(self, apply: Callable[[str | None], None]) -> None:
        self._apply = apply
        self._free_at = 0
        self.held: dict[Hashable, str] = {}
        self.state: str | None = None
        self.waiting: deque[str | None] = deque()

    def follow_keys(self) -> None:
        latest = next(reversed(self.held.values()), None)
        if latest != (self.waiting[-1] if self.waiting else self.state):
            self.waiting.append(latest)

    def step(self, now: int) -> None:
        if self.waiting and now >= self._free_at:
            self.state = self.waiting.popleft()
            self._free_at = now + _HOLD_MS
            self._apply(self.state)

    def next_change(self) -> int | None:
        return self._free_at if self.waiting else None


class Controls:
    """A control is "a" or a direction. A source is whatever holds it: a key, a gamepad's button."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self.presses = 0
        self._tilt = (0, 0)
        self._stick = _Channel(self._move_stick)
        self._button = _Channel(lambda state: sim.send("press" if state else "release", "a"))
        self._channels = (self._stick, self._button)

    def hold(self, source: Hashable, control: str) -> None:
        channel = self._channel(control)
        channel.held[source] = control
        self.presses += 1
        channel.follow_keys()

    def let_go(self, source: Hashable) -> None:
        for channel in self._channels:
            if channel.held.pop(source, None):
                channel.follow_keys()

    def tap(self, control: str) -> None:
        """For a terminal, which reports no key-up and repeats a key that is held."""
        channel = self._channel(control)
        unfinished = [state for state in (channel.state, *channel.waiting) if state]
        repeated = control in PUSHES and unfinished[-1:] == [control]
        if not repeated and len(channel.waiting) < _BACKLOG:
            self.hold("tap", control)
            self.let_go("tap")

    def tilt(self, x: int, y: int) -> None:
        """Where an analog stick is, in percent. A direction key overrides it while held."""
        self._tilt = (x, y)
        if self._stick.state is None:
            self._move_stick(None)

    def run(self, ms: int) -> None:
        """Advances the simulator, stopping wherever queued input is due."""
        sim = self._sim
        end = sim.now + ms
        while sim.now < end:
            for channel in self._channels:
                channel.step(sim.now)
            changes = (channel.next_change() for channel in self._channels)
            sim.run(min([end, *(at for at in changes if at is not None)]) - sim.now)

    def _channel(self, control: str) -> _Channel:
        return self._stick if control in PUSHES else self._button

    def _move_stick(self, direction: str | None) -> None:
        self._sim.send("stick", *(PUSHES[direction] if direction else self._tilt))
