"""Who steers a snake. The arena and the simulator use the same seats, so they play the same game.

A seat has the three methods of the firmware's pilots, and lasts for a whole game.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.bots.firmware import PILOTS
from tools.bots.state import Observer, State
from tools.common.errors import UserError

AUTOPILOT = "autopilot"
BUILT_IN = (AUTOPILOT, *PILOTS.RIVALS)
EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "bots"
_PASS_MS = 4  # a board thinks once a pass


def check_name(name: str) -> None:
    """It must be a built-in pilot's, or a file's."""
    try:
        if name not in BUILT_IN:
            Path(name).open("rb").close()
    except OSError as error:
        raise UserError(
            f"Cannot read the bot {name}: {error.strerror}. Name a built-in pilot "
            f"({', '.join(BUILT_IN)}) or a Python file, such as those in {EXAMPLES}."
        ) from error


class Seat:
    def __init__(self, game: Any, number: int) -> None:
        self._game = game
        self._number = number

    def restart(self) -> None:
        """Call this after a new round, and on a new field."""
        raise NotImplementedError

    def think(self) -> None:
        """All thinking is done in steer(), so that the timing of passes cannot change a game."""

    def steer(self) -> None:
        raise NotImplementedError


class BotSeat(Seat):
    def __init__(self, game: Any, number: int, choose: Callable[[State], int]) -> None:
        super().__init__(game, number)
        self._choose = choose
        self.restart()

    def restart(self) -> None:
        self._observer = Observer(self._game, self._number)

    def steer(self) -> None:
        self._game.snakes[self._number].steer(self._choose(self._observer.state()))


class BuiltInSeat(Seat):
    def __init__(self, game: Any, number: int, name: str) -> None:
        super().__init__(game, number)
        self._name = name
        self._field = None
        self.restart()

    def restart(self) -> None:
        game = self._game
        if game.field is not self._field:  # a pilot is made for one field
            self._field = game.field
            if self._name == AUTOPILOT:
                self._pilot = PILOTS.make_pilot(game, self._number, False)
            else:
                self._pilot = PILOTS.SearchPilot(game, self._number, PILOTS.RIVALS[self._name])
        self._pilot.restart()

    def steer(self) -> None:
        for _ in range(self._game.period_ms // _PASS_MS - 1):
            self._pilot.think()
        self._pilot.steer()
