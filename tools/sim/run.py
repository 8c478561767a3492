"""One run of the simulator: the game's, which a script can repeat, or that of a user's program."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from host_sim.portable.hardware.board import Board
from host_sim.programs.flash import save_path
from host_sim.programs.listed_games import GameHost
from host_sim.programs.program import Program
from host_sim.programs.release_1_2_0 import GamePlayback, ProgramPlayback
from host_sim.recording.checks import Follower
from host_sim.recording.playback import Playback
from host_sim.recording.recorder import Recorder
from tools.bots.in_sim import play_with_bots
from tools.bots.names import BUILT_IN, check_name
from tools.common.errors import UserError
from tools.formats.game_file import Game, compiler_refusal, files_of, read_game
from tools.formats.replay import Replay
from tools.formats.user_files import check_program
from tools.sim.background_trial import BackgroundTrial
from tools.sim.board_files import files_to_carry, runtime_for
from tools.sim.outputs import crash_report_path, write_recording
from tools.sim.plan import Plan, read_trials
from tools.trial import Verdict


class Run:
    """`plan` is seeded. With no folder, the board has the files of the plan's script alone."""

    def __init__(self, plan: Plan, folder: Path | None) -> None:
        self._folder = folder
        self._record = plan.outputs.record
        self._tried = plan.tried
        self._bots = plan.bots
        self._running_bots = ExitStack()
        self.live = False  # whether a bot's mistake can wait for the next save
        self._boot(plan.script)

    @property
    def failed(self) -> bool:
        return bool(self.sim.raised or self.sim.error or self.sim.diverged_ms is not None)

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
            self.sim.notice = _notice_of(error)
            return
        files = self._script.files | {addon.board_path: addon.data for addon in addons}
        self._boot(replace(self._script, files=files))
        self._start()

    def _boot(self, script: Replay) -> None:
        assert script.config
        assert script.seed is not None
        self._script = script
        arguments = (
            runtime_for(script, self._folder),
            script.seed,
            Board(script.config),
            script.config,
        )
        if script.release and script.code_paths():
            self.sim: Recorder = GamePlayback(script.release, *arguments, cache(_warn_if_refused))
        elif script.release:
            self.sim = Playback(script.release, *arguments)
        elif self._folder or script.code_paths():
            self.sim = GameHost(*arguments, cache(_warn_if_refused))
        else:
            self.sim = Recorder(*arguments)

    def _start(self) -> None:
        sim, script = self.sim, self._script
        self._running_bots.close()
        if script.start and self._bots:
            start = {key: value for key, value in script.start.items() if key != "autopilot"}
            self._running_bots.enter_context(
                play_with_bots(sim, names=self._bots, live=self.live, **start)
            )
        elif script.start:
            sim.app.start(**script.start)
        sim.schedule(script.events)
        if script.recorded and script.checks:
            sim.follower = Follower(script.checks, script.end_ms or 0)
        sim.plays_itself = bool(
            script.events or script.recorded or self._bots or (script.start or {}).get("autopilot")
        )

    @contextmanager
    def playing(self) -> Iterator[None]:
        """However the game ends, it is recorded if that was asked for, or after an exception."""
        self._start()
        failed = True
        try:
            yield
            failed = self.failed
        finally:
            self._running_bots.close()
            sim, record = self.sim, self._record
            if sim.raised and not (record or self._only_replayed()):
                record = crash_report_path()
            if record:
                record = write_recording(self._recording(), record, failed)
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

    def _recording(self) -> Replay:
        sim, script = self.sim, self._script
        files = files_to_carry(sim.reads)
        # A file on trial belongs to the start, even if the run ended before it was read.
        files |= {path: script.files[path] for path in script.tried_paths()}
        return replace(
            script, events=sim.inputs, files=files, end_ms=sim.now, checks=sim.moves.checks
        )

    def _only_replayed(self) -> bool:
        # Closing the window adds a pause of its own.
        inputs = [event for event in self.sim.inputs if event[1] != "pause"]
        planned = [event for event in self._script.events if event[1] != "pause"]
        return self._script.recorded and inputs == planned[: len(inputs)]


class ProgramRun:
    """`plan` is seeded. With no folder, the board's files last for this run.

    Only what deck.save() writes goes to `saves_in`, if that is given.
    """

    def __init__(self, plan: Plan, folder: Path | None, saves_in: Path | None) -> None:
        assert plan.program
        self._path = plan.program
        self._script = plan.script
        self._record = plan.outputs.record
        self._saves_in = saves_in
        self.live = False  # whether the trial's warning comes at once, or at the end
        self._trial = None if plan.script.release else BackgroundTrial()
        self._told_unchecked = ""
        self._game = self._read_game()
        files = dict(plan.script.files)
        # The game may have been renamed since it was recorded.
        recorded_save = save_path(plan.script.program.lower().removesuffix(".py"))
        if recorded_save in files:
            files[save_path(self._game.name)] = files.pop(recorded_save)
        self._runtime = runtime_for(replace(plan.script, files=files), folder)
        self.sim = self._start()

    @property
    def failed(self) -> bool:
        return self.sim.error is not None

    def watched(self) -> set[Path]:
        watched = set(self.sim.files)
        if self._game.is_folder:
            with suppress(OSError):  # it is being renamed, say
                watched.update(files_of(self._game.source))
        return watched

    def restart(self) -> None:
        """A game that cannot be read, or has grown too large, leaves the old one running."""
        try:
            self._game = self._read_game()
        except UserError as error:
            print(error, file=sys.stderr)
            self.sim.notice = _notice_of(error)
            return
        self.sim.interrupt()
        self.sim = self._start()
        self._start_trial()

    @contextmanager
    def playing(self) -> Iterator[None]:
        self._start_trial()
        failed = True
        try:
            yield
            failed = self.failed
            if self._trial and not (self.live or failed):
                self._warn_of(self._trial.wait())
        finally:
            if self._trial:
                self._trial.drop()
            if self._record:
                write_recording(self._recording(), self._record, failed)
        if advice := self.sim.advice():
            print(advice, file=sys.stderr)
        self.sim.interrupt()
        if self.sim.error:
            raise UserError(f"{self._path} stopped with the error above.")

    def _start_trial(self) -> None:
        if self._trial:
            self._trial.start(self._game)
            if self.live:
                self._trial.when_done(self._warn_of)

    def _warn_of(self, verdict: Verdict) -> None:
        if self.failed:  # The simulator has shown an error of its own.
            return
        if verdict.fault:
            print(f"warning: {verdict.fault}", file=sys.stderr)
            self.sim.notice = f"On a deck: {verdict.fault.splitlines()[0]}"
        elif verdict.too_slow and self.live:  # A headless run prints the same on every PC.
            print(f"warning: {verdict.too_slow}", file=sys.stderr)
        elif verdict.unchecked not in ("", self._told_unchecked):
            self._told_unchecked = verdict.unchecked
            print(f"warning: {verdict.unchecked}", file=sys.stderr)

    def _recording(self) -> Replay:
        script, sim = self._script, self.sim
        return Replay(
            sim.inputs,
            script.seed,
            script.config,
            files=files_to_carry(sim.reads),
            end_ms=sim.now,
            release=script.release,
            program=self._game.name if self._game.is_folder else self._path.name,
        )

    def _read_game(self) -> Game:
        if self._script.release and self._path.is_file():  # which had no folders and no limits
            name = self._path.stem.lower()
            check_program(self._path)
            return Game(name, self._path, {f"{name}.py": self._path.read_bytes()})
        return read_game(self._path)

    def _start(self) -> Program:
        script = self._script
        assert script.config
        assert script.seed is not None
        kind = ProgramPlayback if script.release else Program
        check = cache(_warn_if_refused)
        program = kind(self._game, self._runtime, script.seed, script.config, self._saves_in, check)
        program.schedule(script.events)
        return program


def _notice_of(error: UserError) -> str:
    return f"{str(error).splitlines()[0].rstrip('.')}. Save it to try again."


def _warn_if_refused(path: str, source: bytes) -> None:
    if refusal := compiler_refusal(source):
        print(f"warning: {path}: {refusal}.", file=sys.stderr)
