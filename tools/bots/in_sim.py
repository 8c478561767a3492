"""Puts bots in the place of players, in a running simulator."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from host_sim.portable.simulator import Simulator
from tools.bots.bot import Forfeit
from tools.bots.referee import files_among
from tools.bots.seats import BUILT_IN, MODES, BotSeat, BuiltInSeat, Seat, check_name
from tools.bots.worker import Worker
from tools.common.errors import UserError


@contextmanager
def seat_bots(
    sim: Simulator, mode: str, names: list[str], level: str = "", skin: str = ""
) -> Iterator[None]:
    """Starts a game with these bots, and gives them every later game of that mode too.

    The board should be one that keeps nothing: the player's settings and levels would make the
    game differ from the arena's. A bot's mistake comes out of sim.run() as a UserError.
    """
    seated = _assign_seats(MODES.mode_named(mode), names)
    for name in names:
        check_name(name)
    with Worker(may_print=True) as worker:
        filler = _SeatFiller(sim, worker, seated, {"mode": mode, "level": level, "skin": skin})
        plain_pass = sim._pass

        def pass_with_bots() -> None:
            with _as_user_error():
                filler.fill_seats()
                plain_pass()

        with _as_user_error():
            filler.fill_seats()
        sim._pass = pass_with_bots  # type: ignore[method-assign]
        try:
            yield
        finally:
            sim._pass = plain_pass  # type: ignore[method-assign]


def try_loading(names: list[str]) -> None:
    """Raises UserError for a bot that could not even start a game."""
    for name in names:
        check_name(name)
    if files := files_among(dict(enumerate(names))):
        with Worker() as worker, _as_user_error():
            worker.load(files, 0)


def _assign_seats(mode: Any, names: list[str]) -> dict[int, str]:
    """A seat that is left out is the player's."""
    if len(names) > mode.snakes:
        snakes = "one snake" if mode.snakes == 1 else "two snakes"
        other = ", or add --mode versus" if len(names) == 2 else ""
        raise UserError(f"The {mode.name} mode has {snakes}. Give fewer bots{other}.")
    if len(names) == mode.snakes:
        return dict(enumerate(names))
    return {1: names[0]} if mode.humans == 2 else {0: names[0], 1: "normal"}


@contextmanager
def _as_user_error() -> Iterator[None]:
    try:
        yield
    except Forfeit as forfeit:
        raise UserError(f"{forfeit.fault}\n{forfeit.fault.traceback}".rstrip()) from None


class _SeatFiller:
    """The firmware seats its own pilots for each game and field, so this looks before each pass."""

    def __init__(
        self, sim: Simulator, worker: Worker, names: dict[int, str], start: dict[str, str]
    ) -> None:
        self._sim = sim
        self._worker = worker
        self._names = names
        self._start = start
        self._app: Any = None
        self._match: Any = None
        self._field: Any = None
        self._seats: list[Seat] = []

    def fill_seats(self) -> None:
        app = self._sim.app
        if app is not self._app:  # the first boot, or a reset
            if self._app and app.match:
                app.match.table = ""  # a paused game that a bot had a part in
            self._app = app
            app.start(autopilot=True, **self._start)
        match = app.match
        if not match or match.game.mode.name != self._start["mode"]:
            return
        if match is not self._match:
            self._take_over(match)
        if match.game.field is not self._field:
            self._field = match.game.field
            for seat in self._seats:
                seat.restart()
            match.seat(list(self._seats))

    def _take_over(self, match: Any) -> None:
        game = match.game
        self._worker.load(files_among(self._names), game.dice.state)
        self._seats = [
            BuiltInSeat(game, number, name)
            if name in BUILT_IN
            else BotSeat(game, number, partial(self._worker.choose, number))
            for number, name in self._names.items()
        ]
        self._match = match
