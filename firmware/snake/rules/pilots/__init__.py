"""Pilots steer a snake for the machine. They share three methods, none of which allocates:

restart()  after a new round, or when a saved game is resumed
think()    once a pass between moves: a small piece of work
steer()    just before each step, however little thinking was done
"""

from snake.rules.pilots.cycle import CyclePilot
from snake.rules.pilots.search import BEST, RIVALS, SearchPilot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.rules.game import Game

    Pilot = CyclePilot | SearchPilot


def make_pilot(game: "Game", number: int, opponent: bool) -> "Pilot":
    """A pilot for one snake on the present field. An opponent is as strong as the difficulty."""
    if len(game.snakes) == 1 and not game.maze and game.field.width % 2 == 0:
        return CyclePilot(game)
    return SearchPilot(game, number, RIVALS[game.difficulty.name] if opponent else BEST)
