"""The moves, food and scores that a replay gives, as text.

    python -m tests.support.game_log REPLAY

It watches only `snake.rules` and the save files, which stay the same from release to release.
"""

import json
import sys
from pathlib import Path

from host_sim.portable.hardware.board import Board
from host_sim.portable.simulator import Simulator
from tools.formats.replay import parse_replay
from tools.sim import board_files

_LETTERS = ("URDL", "urdl")  # by snake
_OUTCOMES = ("", "meal", "special", "spared", "round over", "passed", "game over", "filled")


class WatchedRuntime:
    """Notes every step of every game."""

    def __init__(self, files):
        self._runtime = board_files.thrown_away(files)
        self.root, self.files = self._runtime.root, self._runtime.files
        self.lines = []
        self._game = None

    def boot(self, modules):
        load = self._runtime.boot(modules)
        game_class = load("snake.rules.game").Game
        step = game_class.step
        game_class.step = lambda game: self._note(game, step)
        return load

    def _note(self, game, step):
        if game is not self._game:
            self._game = game
            self.lines += [f"{game.mode.name} {game.difficulty.name}, food {game.foods}", "  "]
        self.lines[-1] += "".join(_LETTERS[snake.number][snake.aim] for snake in game.snakes)
        outcome = step(game)
        if outcome:
            self.lines[-1] += f" {_OUTCOMES[outcome]}, score {game.score}, food {game.foods}"
            self.lines.append("  ")
        return outcome


def game_log(text):
    replay = parse_replay(text, "the replay")
    runtime = WatchedRuntime(replay.files)
    sim = Simulator(runtime, replay.seed, Board(replay.config), replay.config)
    if replay.predates_own_levels:
        sim.hide_own_levels()
    if replay.start:
        sim.app.start(**replay.start)
    sim.schedule(replay.events)
    sim.run(replay.end_ms - sim.now)
    lines = [line for line in runtime.lines if line.strip()]
    return "\n".join([*lines, f"tables {_tables(runtime.root)}", f"ends in {sim.state}", ""])


def _tables(root):
    slots = [path.read_bytes().split(b" ", 4) for path in root.glob("saves/scores.[01]")]
    newest = max(slots, key=lambda slot: int(slot[3]), default=None)
    return json.dumps(json.loads(newest[4])["tables"] if newest else {}, sort_keys=True)


if __name__ == "__main__":
    print(game_log(Path(sys.argv[1]).read_text()), end="")
