"""Snake on a board whose owner may start a game of their own from /games."""

import json
import sys
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from host_sim.cpython.runtime import Runtime
from host_sim.cpython.tracebacks import summarize
from host_sim.portable.hardware.board import Board
from host_sim.portable.threaded import Coroutine
from host_sim.programs.program import ProgramFileSystem
from host_sim.programs.user_code import Judge, UserImporter
from host_sim.recording.playback import Playback
from host_sim.recording.recorder import Recorder


class GameHost(Recorder):
    """A pass that may run a game's code has a thread, so that it can be left in mid-loop."""

    def __init__(
        self, runtime: Runtime, seed: int, board: Board, config: dict[str, Any], judge: Judge
    ) -> None:
        self._host_runtime = runtime  # its folder lasts only as long as it does
        self._judge = judge
        self._flash = ProgramFileSystem(
            runtime.root, runtime.firmware, json.dumps(config).encode(), runtime.aliases
        )
        super().__init__(SimpleNamespace(files=self._flash, boot=self._load), seed, board, config)
        self.reads.in_user_code = lambda: self.in_own_game

    def _load(self, modules: Mapping[str, object]) -> Callable[[str], Any]:
        root, firmware = self._host_runtime.root, self._host_runtime.firmware
        importer = UserImporter(
            modules, self._flash.open, root, set(), self._step, print, self._judge, firmware
        )
        return importer.load

    def _boot(self) -> None:
        self._in_pass = self._resetting = False
        super()._boot()

    def _pass(self) -> None:
        if not self._in_pass:
            if not self.in_own_game:
                super()._pass()
                return
            self._thread, self._busy_us = Coroutine(self._whole_pass), 0
        self._in_pass = True
        self._resume()

    def _whole_pass(self) -> None:
        try:
            super()._pass()
        except BaseException as error:  # such as KeyboardInterrupt, which ends Snake too
            self.error = error
            print(summarize(error), file=sys.stderr)
        self._in_pass = False


class GamePlayback(Playback, GameHost):
    """A recording of a past release that carries a game. It takes the release, then as GameHost."""
