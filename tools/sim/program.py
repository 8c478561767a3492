"""One run of the user's own program in the simulator."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from host_sim.programs.program import Program
from tools.common.errors import UserError
from tools.formats.replay import Replay
from tools.sim.board_files import runtime_for


class ProgramRun:
    """`plan` has its seed and config. With no folder, the board's files last for this run."""

    def __init__(self, path: Path, plan: Replay, folder: Path | None) -> None:
        self._path = path
        self._plan = plan
        self._runtime = runtime_for(plan, folder)
        self.sim = self._start()

    def watched(self) -> set[Path]:
        return self.sim.files

    def restart(self) -> None:
        self.sim.interrupt()
        self.sim = self._start()

    @contextmanager
    def playing(self) -> Iterator[None]:
        yield
        if advice := self.sim.advice():
            print(advice, file=sys.stderr)
        self.sim.interrupt()
        if self.sim.error:
            raise UserError(f"{self._path} stopped with the error above.")

    def _start(self) -> Program:
        plan = self._plan
        assert plan.config
        assert plan.seed is not None
        program = Program(self._path, self._runtime.root, plan.seed, plan.config)
        program.schedule(plan.events)
        return program
