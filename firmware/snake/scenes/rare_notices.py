"""Notices that need not stay loaded: they never follow a lack of memory or a failed write."""

from snake import tunes
from snake.scenes.notices import Notice, Problem
from snake.view import GREEN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.scenes import Request


class NeedsControl(Notice):
    lines = ("NO P2", "NEEDS A 2ND STICK OR 4 BUTTONS")


class NeedsLevels(Notice):
    lines = ("NO MAZE", "SEE THE CONSOLE")


class NoOwnGames(Notice):
    lines = ("NO GAME", "SEND ONE FROM THE WEB PAGE")
    color = GREEN
    tune = tunes.CLICK

    def update(self, ms: int) -> "Request":
        return self.leads_to if self.deck.stick.dx or self.deck.stick.dy else super().update(ms)


class BadConfig(Problem):
    heading = "CONFIG"


class OwnGameFailed(Problem):
    def explain(self, cause: str, next_scene: "Request") -> None:
        self.heading = self.deck.ended_game.upper()
        super().explain(cause, next_scene)
