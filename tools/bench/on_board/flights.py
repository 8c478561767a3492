"""Plays whole games with pilots, at the level of the rules. As a job: the autopilot in Classic."""

import json

from snake.rules.dice import Dice
from snake.rules.game import PASSED, ROUND_OVER, Game
from snake.rules.modes import DIFFICULTIES, mode_named
from snake.rules.pilots import make_pilot

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from snake.rules.maze import Maze
    from snake.rules.modes import Mode
    from snake.rules.pilots import Pilot


def new_game(
    mode: "Mode | str", seed: int, difficulty: str = "normal", maze: "Maze | None" = None
) -> Game:
    mode = mode_named(mode) if isinstance(mode, str) else mode
    return Game(mode, DIFFICULTIES[difficulty], Dice(seed), maze)


def autopilots(game: Game) -> "list[Pilot]":
    return [make_pilot(game, number, False) for number in range(len(game.snakes))]


def fly(game: Game, pilots: "list[Pilot]", limit: int = 100_000, thinks: int | None = None) -> int:
    """Plays until the game or the maze ends, or for `limit` moves. Allocates nothing itself.

    Returns the number of moves. `thinks` a move is by default what real play gives.
    """
    for move in range(limit):
        for pilot in pilots:
            for _ in range(game.period_ms // 4 - 1 if thinks is None else thinks):
                pilot.think()
            pilot.steer()
        outcome = game.step()
        if outcome >= PASSED:
            return move + 1
        if outcome == ROUND_OVER:
            game.new_round()
            for pilot in pilots:
                pilot.restart()
    return limit


def run(seeds: list[int]) -> "Iterator[None]":
    for seed in seeds:
        game = new_game("classic", seed)
        moves = fly(game, autopilots(game), thinks=0)  # Classic's pilot needs no time to think
        print(json.dumps({"moves": moves, "won": game.snakes[0].length == game.field.size}))
        yield
