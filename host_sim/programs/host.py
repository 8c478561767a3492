"""What a game from the list and `sim FILE` share: the thread, the imports, and the advice."""

import json
import sys
from collections import deque
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

from host_sim.cpython.runtime import Runtime
from host_sim.portable import limits
from host_sim.portable.threaded import Threaded
from host_sim.programs.flash import Flash
from host_sim.programs.user_code import SourceCheck, UserImporter

_LONGEST_TAP_MS = 1000
ADVICE_AFTER_MS = 1000


class Host(Threaded):
    """It sees a poll as the board does: as a reading of A's pin."""

    # A poll and a show take about this long on an ESP32. It paces a loop that never rests.
    _POLL_US = 500
    _DEEPEST_CALLS = limits.DEEPEST_CALLS

    def _prepare(self, runtime: Runtime, config: dict[str, Any], check: SourceCheck) -> None:
        self._host_runtime = runtime  # its folder lasts only as long as it does
        self._check_source = check
        self._flash = Flash(
            runtime.root, runtime.firmware, json.dumps(config).encode(), runtime.aliases
        )
        self._flash.reads.in_user_code = self._in_thread

    @property
    def shortest_input_ms(self) -> int:
        """A terminal reports no key release, so a key is held until a slow loop has seen it."""
        needed = min(limits.POLLS_PER_PUSH * self._poll_ms, _LONGEST_TAP_MS)
        return max(needed, super().shortest_input_ms)

    def _reset_chip(self) -> None:
        super()._reset_chip()
        self._flash.reset()
        self.board.on_sense = self._note_reading
        self._began = self.now
        self._polls: deque[int] = deque(maxlen=limits.POLLS_PER_PUSH + 1)
        self._loop: tuple[str, int] | None = None  # the last `while` that turned since a poll
        self._printed = ""

    def _importer(self, modules: Mapping[str, object]) -> UserImporter:
        return UserImporter(
            modules,
            self._flash,
            self._host_runtime.firmware,
            self._note_step,
            self._print,
            self._check_source,
            self._DEEPEST_CALLS,
        )

    def _in_thread(self) -> bool:
        return bool(self._thread and self._thread.running)

    @property
    def _poll_ms(self) -> int:
        """The shortest of the latest gaps, so that one pause does not count."""
        return min((later - earlier for earlier, later in pairwise(self._polls)), default=0)

    @property
    def _misses_presses(self) -> bool:
        return limits.misses_presses(self._poll_ms)

    def _advice_on_update(self) -> str:
        """Why a game that raises nothing may seem to do nothing, or ""."""
        last_poll = self._polls[-1] if self._polls else self._began
        held_up = self.now - last_poll >= ADVICE_AFTER_MS and not self.board.asleep
        if held_up and self._loop:
            file, line = self._loop
            return (
                f"{Path(file).name}, line {line}: this loop holds up the game. "
                "Put yield in it: the panel and the controls work only between frames."
            )
        if self._misses_presses:
            return limits.advice_on_slow_update(self._poll_ms)
        if held_up:
            return "update() has not returned, so presses are missed. Use FPS or yield, not sleep."
        return ""

    # The rest runs in the thread.

    def _note_reading(self, pin: int) -> None:
        if pin == self.board.wiring["buttons"]["a"] and self._in_thread():
            self._polls.append(self.now)
            self._loop = None
            self._busy_us += self._POLL_US

    def _note_step(self, in_while: bool) -> bool:
        if in_while:
            frame = sys._getframe(1)
            self._loop = (frame.f_code.co_filename, frame.f_lineno)
        return self._step()

    def _print(self, *values: object, **options: Any) -> None:
        print(*values, **options)
        self._printed = " ".join(" ".join(map(str, values)).split())
