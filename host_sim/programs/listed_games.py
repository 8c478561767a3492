"""Snake on a board whose owner may start a game of their own from /games."""

import sys
from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from host_sim.cpython.runtime import Runtime
from host_sim.cpython.tracebacks import summarize
from host_sim.portable.hardware.board import Board
from host_sim.programs.host import Host
from host_sim.programs.user_code import SourceCheck
from host_sim.recording.recorder import Recorder


class GameHost(Host, Recorder):
    def __init__(
        self, runtime: Runtime, seed: int, board: Board, config: dict[str, Any], check: SourceCheck
    ) -> None:
        self._prepare(runtime, config, check)
        super().__init__(SimpleNamespace(files=self._flash, boot=self._load), seed, board, config)

    def hint(self) -> str:
        has_update = not (self.app or self.error or self.deck.opened_again)
        if has_update and (advice := self._advice_on_update()):
            return f"{advice} L leaves."
        return super().hint()

    def _load(self, modules: Mapping[str, object]) -> Callable[[str], Any]:
        return self._importer(modules).load

    def _play_listed(self, load: Callable[[str], Any]) -> None:
        try:
            super()._play_listed(load)
        except (Exception, SystemExit):
            raise
        except BaseException as error:  # a game's KeyboardInterrupt is no Ctrl-C on the PC
            self.error = error
            print(summarize(error), file=sys.stderr)
