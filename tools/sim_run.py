"""One run of the simulator, from its starting point to the script that would repeat it."""

import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from host_sim.cpython.runtime import Runtime
from host_sim.frontends.recorder import Recorder
from host_sim.portable.board import Board
from tools import sim_files
from tools.bots.in_sim import seat_bots
from tools.errors import UserError
from tools.replay import Replay, stored_files
from tools.user_files import read_addon


class Run:
    """`plan` has its seed and config. With no folder, the board has the plan's files alone.

    `tried` holds the level and the skin that are on trial, by kind.
    """

    def __init__(
        self,
        plan: Replay,
        folder: Path | None,
        record: Path | None,
        tried: dict[str, Path],
        bots: Sequence[str] = (),
    ) -> None:
        self._folder = folder
        self._record = record
        self._tried = tried
        self._bots = list(bots)
        self._seated = ExitStack()
        self._boot(plan)

    def watched(self) -> Iterable[Path]:
        return self._tried.values()

    def restart(self) -> None:
        """Tries the level and the skin afresh. A bad one leaves the game as it is."""
        try:
            addons = [read_addon(path, kind) for kind, path in self._tried.items()]
        except UserError as error:
            print(error, file=sys.stderr)
            self.sim.notice = f"{error}. Save it to try again."
            return
        self._boot(replace(self._plan, files={addon.board_path: addon.data for addon in addons}))
        self._start()

    def _boot(self, plan: Replay) -> None:
        assert plan.config
        runtime = Runtime(self._folder) if self._folder else sim_files.thrown_away(plan.files)
        self._plan = replace(plan, files=stored_files(runtime.root))
        self.sim = Recorder(runtime, plan.seed, Board(plan.config), plan.config)
        if plan.predates_own_levels:
            self.sim.hide_own_levels()

    def _start(self) -> None:
        sim, plan = self.sim, self._plan
        self._seated.close()
        if plan.start and self._bots:
            start = {key: value for key, value in plan.start.items() if key != "autopilot"}
            self._seated.enter_context(seat_bots(sim, names=self._bots, **start))
        elif plan.start:
            sim.app.start(**plan.start)
        sim.schedule(plan.events)
        sim.plays_itself = bool(
            plan.events or plan.recorded or self._bots or (plan.start or {}).get("autopilot")
        )

    @contextmanager
    def playing(self) -> Iterator[None]:
        """However the game ends, it is recorded if that was asked for, or after an exception."""
        self._start()
        try:
            yield
        finally:
            self._seated.close()
            sim, plan, record = self.sim, self._plan, self._record
            # Closing the window adds a pause of its own.
            inputs = [event for event in sim.inputs if event[1] != "pause"]
            planned = [event for event in plan.events if event[1] != "pause"]
            only_replayed = plan.recorded and inputs == planned[: len(inputs)]
            if sim.raised and not (record or only_replayed):
                record = Path(f"snake-crash-{datetime.now():%Y%m%d-%H%M%S}.txt")
            if record:
                record = _write(replace(plan, events=sim.inputs, end_ms=sim.now).text(), record)
        if sim.raised:
            where = f"Attach {record} to a bug report" if record else "The script repeats it"
            raise UserError(f"The firmware raised the exception above. {where}.")


def _write(text: str, path: Path) -> Path:
    """A game that has been played is not lost to a folder that cannot be written."""
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        with tempfile.NamedTemporaryFile("w", prefix="snake-", suffix=".txt", delete=False) as file:
            file.write(text)
        print(
            f"Cannot write {path} ({error.strerror}). The game is in {file.name}.", file=sys.stderr
        )
        return Path(file.name)
    return path
