"""A simulator that notes every input and move, the latest game, and any exception."""

import sys
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from host_sim.cpython.reads import Reads
from host_sim.cpython.tracebacks import firmware_mistake
from host_sim.portable.hints import hint, score_line
from host_sim.portable.simulator import Simulator
from host_sim.recording.checks import Follower, MoveLog, position

if TYPE_CHECKING:
    from host_sim.cpython.filesystem import FileSystem
    from host_sim.portable.runner import Event


class Standing(NamedTuple):
    """Noted during play, because the firmware lets go of a game that is over."""

    mode: str
    score: int = 0
    length: int = 0  # player 1's
    result: str = "none"  # or demo, unfinished, gameover, win, p1-won, p2-won
    rounds: tuple[int, ...] = ()  # won by each snake, in a mode that has rounds

    @classmethod
    def of(cls, game: Any, result: str) -> "Standing":
        """A duel that is decided has its winner in place of `result`."""
        needed = game.mode.rounds_to_win
        rounds = tuple(snake.wins for snake in game.snakes) if needed else ()
        if needed in rounds:
            result = f"p{rounds.index(needed) + 1}-won"
        return cls(game.mode.name, game.score, game.snakes[0].length, result, rounds)


class Recorder(Simulator):
    def __init__(self, *arguments: Any) -> None:
        self.inputs: list[Event] = []
        self.raised = False
        self.plays_itself = False  # from a script, or on autopilot
        self.notice = ""  # shown in place of the usual hint
        self.standing: Standing | None = None  # the title's demo counts only until a game starts
        self.moves = MoveLog()
        self.follower: Follower | None = None  # while this run should repeat a recording
        self.diverged_ms: int | None = None
        self._running = False
        self._mode_before_reset = ""
        self._game: Any = None
        self._position: tuple[Any, ...] = ()
        super().__init__(*arguments)

    @property
    def reads(self) -> Reads:
        return cast("FileSystem", self._runtime.files).reads

    @property
    def mode_name(self) -> str:
        """The one that is chosen on the title."""
        return str(self.app.store.settings["mode"]) if self.app else self._mode_before_reset

    def hint(self) -> str:
        return self.notice or hint(self, "keyboard")

    def score_line(self) -> str:
        return score_line(self, "keyboard")

    def send(self, verb: str, *arguments: Any) -> None:
        if not self._running:  # so it is not from the script: the watcher has joined in
            self.follower = None
        self.inputs.append((self.now, verb, arguments))
        super().send(verb, *arguments)
        self.raised |= self.state in ("fault", "stopped")

    def _boot_again(self) -> None:
        self._mode_before_reset = self.mode_name
        super()._boot_again()

    def _call(self, method: Any, *arguments: Any) -> Any:
        """Shows what stops the firmware, as a board would."""
        running = not self.error
        result = super()._call(method, *arguments)
        if running and self.error:
            print(firmware_mistake(self.error) or repr(self.error), file=sys.stderr)
        return result

    def run(self, ms: int) -> None:
        self._running = True
        try:
            super().run(ms)
        finally:
            self._running = False
        self._check_pace()  # a board that sleeps, or has stopped, makes no passes

    def _pass(self) -> None:
        self._check_pace()
        super()._pass()
        if self.game:
            self._note(self.game, self.app.scene_name)
        self.raised |= self.state in ("fault", "stopped")

    def _note(self, game: Any, scene: str) -> None:
        if scene == "demo":
            if not self.moves.checks:
                self.standing = Standing.of(game, "demo")
            return
        latest = position(game)
        moved = game is not self._game or latest != self._position
        if self.app.scene_row.ends_match:
            self.standing = Standing.of(game, scene)
        elif moved:
            self.standing = Standing.of(game, "unfinished")
        if moved:
            self._game, self._position = game, latest
            mark = self.moves.add(self.now, latest)
            if self.follower and not self.follower.accepts(self.now, mark):
                self._diverge()

    def _check_pace(self) -> None:
        if self.follower and self.follower.is_overdue(self.now):
            self._diverge()

    def _diverge(self) -> None:
        self.follower = None
        self.diverged_ms = self.now
        self.notice = f"This replay diverged from its recording at about {self.now / 1000:.0f} s."
