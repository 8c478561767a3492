"""One run of the simulator: the game's, which a script can repeat, or that of a user's program."""

import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path

from host_sim.portable.hardware.board import Board
from host_sim.programs.listed_games import GameHost
from host_sim.programs.program import Program, save_path
from host_sim.recording.playback import Playback
from host_sim.recording.recorder import Recorder
from host_sim.recording.trail import Follower
from tools.bots.in_sim import seat_bots
from tools.bots.seats import BUILT_IN, check_name
from tools.common.errors import UserError
from tools.common.files import replacing
from tools.formats.game_file import compiler_refusal
from tools.formats.replay import Replay
from tools.formats.user_files import Addon, read_addon
from tools.sim.board_files import runtime_for, stored_files


def read_trials(tried: dict[str, Path]) -> list[Addon]:
    """A file whose name is only dots is named after its kind."""
    addons = (read_addon(path, kind) for kind, path in tried.items())
    return [replace(addon, name=addon.name or addon.kind) for addon in addons]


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
        self.live = False  # whether a bot's mistake can wait for the next save
        self._boot(plan)

    def watched(self) -> Iterable[Path]:
        return [*self._tried.values(), *(Path(bot) for bot in self._bots if bot not in BUILT_IN)]

    def restart(self) -> None:
        """Reads the level, the skin and the bots again. A bad file leaves the game as it is."""
        try:
            addons = read_trials(self._tried)
            for name in self._bots:
                check_name(name)
        except UserError as error:
            print(error, file=sys.stderr)
            self.sim.notice = f"{str(error).splitlines()[0].rstrip('.')}. Save it to try again."
            return
        files = self._plan.files | {addon.board_path: addon.data for addon in addons}
        self._boot(replace(self._plan, files=files))
        self._start()

    def _boot(self, plan: Replay) -> None:
        assert plan.config
        assert plan.seed is not None
        self._plan = replace(plan, files=stored_files(self._folder)) if self._folder else plan
        arguments = runtime_for(plan, self._folder), plan.seed, Board(plan.config), plan.config
        if plan.release:
            self.sim: Recorder = Playback(plan.release, *arguments)
        elif self._folder or plan.games():
            self.sim = GameHost(*arguments, cache(_warn_if_refused))
        else:
            self.sim = Recorder(*arguments)

    def _start(self) -> None:
        sim, plan = self.sim, self._plan
        self._seated.close()
        if plan.start and self._bots:
            start = {key: value for key, value in plan.start.items() if key != "autopilot"}
            self._seated.enter_context(seat_bots(sim, names=self._bots, live=self.live, **start))
        elif plan.start:
            sim.app.start(**plan.start)
        sim.schedule(plan.events)
        if plan.recorded and plan.checks:
            sim.follower = Follower(plan.checks, plan.end_ms or 0)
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
            if sim.raised and not (record or self._only_replayed()):
                record = Path(f"snake-crash-{datetime.now():%Y%m%d-%H%M%S}.txt")
            if record:
                played = replace(plan, events=sim.inputs, end_ms=sim.now, checks=sim.trail.checks)
                if isinstance(sim, GameHost):
                    played.files = plan.files | sim.started
                record = _write(played.text(), record)
            if sim.diverged_ms is not None:
                print(
                    f"warning: this replay diverged from its recording at about "
                    f"{sim.diverged_ms / 1000:.0f} s: the moves, food or score differ from there "
                    "on. Play it unedited, with the rules and levels that it was recorded with.",
                    file=sys.stderr,
                )
        if sim.raised:
            where = f"Attach {record} to a bug report" if record else "The script repeats it"
            raise UserError(f"The firmware raised the exception above. {where}.")
        if isinstance(sim.error, UserError):
            raise UserError("A bot stopped with the error above.")

    def _only_replayed(self) -> bool:
        # Closing the window adds a pause of its own.
        inputs = [event for event in self.sim.inputs if event[1] != "pause"]
        planned = [event for event in self._plan.events if event[1] != "pause"]
        return self._plan.recorded and inputs == planned[: len(inputs)]


class ProgramRun:
    """`plan` has its seed and config. With no folder, the board's files last for this run.

    Only what deck.save() writes goes to `saves_in`, if that is given.
    """

    def __init__(
        self,
        path: Path,
        plan: Replay,
        folder: Path | None,
        saves_in: Path | None,
        record: Path | None,
    ) -> None:
        self._path = path
        self._plan = plan
        self._record = record
        self._runtime = runtime_for(plan, folder)
        self._kept = saves_in / save_path(path) if saves_in else None
        self._save = self._kept or self._runtime.root / save_path(path)
        # The file may have been renamed since it was recorded.
        if plan.program and (saved := plan.files.get(save_path(Path(plan.program)))):
            self._save.write_bytes(saved)
        self.sim = self._start()

    def watched(self) -> set[Path]:
        return self.sim.files

    def restart(self) -> None:
        self.sim.interrupt()
        self.sim = self._start()

    @contextmanager
    def playing(self) -> Iterator[None]:
        try:
            yield
        finally:
            if self._record:
                _write(self._recording().text(), self._record)
        if advice := self.sim.advice():
            print(advice, file=sys.stderr)
        self.sim.interrupt()
        if self.sim.error:
            raise UserError(f"{self._path} stopped with the error above.")

    def _recording(self) -> Replay:
        plan, sim = self._plan, self.sim
        return Replay(
            sim.inputs,
            plan.seed,
            plan.config,
            files=self._first_files,
            end_ms=sim.now,
            program=self._path.name,
        )

    def _start(self) -> Program:
        plan = self._plan
        assert plan.config
        assert plan.seed is not None
        self._first_files = {}
        with suppress(OSError):  # deck.load() reports any but a missing file
            self._first_files[save_path(self._path)] = self._save.read_bytes()
        root, judge = self._runtime.root, cache(_warn_if_refused)
        program = Program(self._path, root, plan.seed, plan.config, self._kept, judge)
        program.schedule(plan.events)
        return program


def _warn_if_refused(path: str, source: bytes) -> None:
    if refusal := compiler_refusal(source):
        print(f"warning: {path}: {refusal}.", file=sys.stderr)


def _write(text: str, path: Path) -> Path:
    """A game that has been played is not lost to a folder that cannot be written."""
    try:
        with replacing(path) as output:
            output.write(text.encode())
    except OSError as error:
        with tempfile.NamedTemporaryFile("w", prefix="snake-", suffix=".txt", delete=False) as file:
            file.write(text)
        print(
            f"Cannot write {path} ({error.strerror}). The game is in {file.name}.", file=sys.stderr
        )
        return Path(file.name)
    return path
