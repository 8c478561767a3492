"""Puts bots in the place of players, in a running simulator."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from host_sim.recording.recorder import Recorder
from tools.bots.controllers import MODES, BotController, BuiltInController, Controller
from tools.bots.names import check_name
from tools.bots.referee import Forfeit, end_round, files_among
from tools.bots.worker import RemoteBot, Worker
from tools.common.errors import UserError


@contextmanager
def play_with_bots(
    sim: Recorder, mode: str, names: list[str], level: str = "", skin: str = "", live: bool = False
) -> Iterator[None]:
    """Starts a game with these bots, and gives them every later game of that mode too.

    The board should be one that keeps nothing: the player's settings and levels would make the
    game differ from the arena's. A bot's mistake comes out of sim.run() as a UserError.
    In a `live` run it is shown, and the board stops until the bot is saved or the board is reset.
    """
    players = _assign_players(MODES.mode_named(mode), names)
    for name in names:
        check_name(name)
    plain_pass = sim._pass

    def with_bots(step: Callable[[], None]) -> None:
        try:
            driver.update()
            step()
        except Forfeit as forfeit:
            error = UserError(f"{forfeit.fault}\n{forfeit.fault.traceback}".rstrip())
            if not live:
                raise error from None
            print(error, file=sys.stderr)
            sim.error = error
            sim.notice = f"{str(forfeit.fault).rstrip('.')}. Save it to try again."

    with ExitStack() as processes:
        driver = _BotDriver(sim, processes, players, {"mode": mode, "level": level, "skin": skin})
        with_bots(lambda: None)  # starts the game, before the first pass
        sim._pass = lambda: with_bots(plain_pass)  # type: ignore[method-assign]
        try:
            yield
        finally:
            sim._pass = plain_pass  # type: ignore[method-assign]


def _assign_players(mode: Any, names: list[str]) -> dict[int, str]:
    """Each bot's snake. One that is left out is steered by hand."""
    if len(names) > mode.snakes:
        snakes = "one snake" if mode.snakes == 1 else "two snakes"
        other = ", or add --mode versus" if len(names) == 2 else ""
        raise UserError(f"The {mode.name} mode has {snakes}. Give fewer bots{other}.")
    if len(names) == mode.snakes:
        return dict(enumerate(names))
    return {1: names[0]} if mode.humans == 2 else {0: names[0], 1: "normal"}


def _short_name(name: str) -> str:
    """A folder's bot has the folder's name."""
    path = Path(name)
    return path.resolve().parent.name if path.stem in ("main", "bot") else path.stem


class _BotDriver:
    """The firmware makes its own pilots for each game and field, so this looks before each pass."""

    def __init__(
        self, sim: Recorder, processes: ExitStack, names: dict[int, str], start: dict[str, str]
    ) -> None:
        self._sim = sim
        self._processes = processes
        self._bots: dict[int, RemoteBot] = {}
        self._names = names
        self._start = start
        self._app: Any = None
        self._match: Any = None
        self._field: Any = None
        self._round_was_over = False
        self._controllers: list[Controller] = []

    def update(self) -> None:
        app = self._sim.app
        if app is not self._app:  # the first boot, or a reset
            if self._app and app.match:
                app.match.table = ""  # a paused game that a bot had a part in
            self._app = app
            self._sim.notice = ""
            app.start(autopilot=True, **self._start)
        match = app.match
        if not match or match.game.mode.name != self._start["mode"]:
            self._sim.bot_names = {}
            return
        if match is not self._match:
            self._take_over(match)
        round_is_over = app.scene_row.ends_match or self._round_is_decided(match.game)
        if round_is_over and not self._round_was_over:
            end_round(match.game, self._bots)
        self._round_was_over = round_is_over
        if match.game.field is not self._field:
            self._field = match.game.field
            for controller in self._controllers:
                controller.restart()
            self._replace_pilots(match)

    def _replace_pilots(self, match: Any) -> None:
        """The bots steer the last snakes, and no score is kept."""
        match.pilots = list(self._controllers)
        match.humans = len(match.game.snakes) - len(match.pilots)
        match.pause_button = self._sim.deck.a
        match.table = ""

    def _round_is_decided(self, game: Any) -> bool:
        """On Easy a snake may have crashed and yet play on, so the scene must have changed too."""
        crashed = any(snake.crashed for snake in game.snakes)
        passed = 0 < game.target <= game.score
        return passed or (crashed and self._sim.state != "play")

    def _take_over(self, match: Any) -> None:
        game = match.game
        self._processes.close()
        self._bots = {}
        if files := files_among(self._names):
            worker = self._processes.enter_context(Worker(show_prints=True))
            for number, name in files.items():
                self._bots[number] = RemoteBot(worker, name, number, game)
        self._controllers = [
            BotController(game, number, self._bots[number].choose)
            if number in self._bots
            else BuiltInController(game, number, name)
            for number, name in self._names.items()
        ]
        self._match = match
        self._sim.bot_names = {number: _short_name(name) for number, name in self._names.items()}
