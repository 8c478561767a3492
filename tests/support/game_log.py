"""The moves, food and scores that `sim` gives for a recording, as text.

    python -m tests.support.game_log RECORDING

It watches only `snake.rules` and the save files, which stay the same from release to release.
"""

import io
import json
import re
import sys
from contextlib import redirect_stdout
from unittest.mock import patch

from host_sim.cpython.runtime import Runtime
from tools import cli

_LETTERS = ("URDL", "urdl")  # by snake
_OUTCOMES = ("", "meal", "special", "spared", "round over", "passed", "game over", "filled")


class _Log:
    def __init__(self):
        self.lines = []
        self._game = None

    def watch(self, game_class):
        step = game_class.step
        game_class.step = lambda game: self._note(game, step)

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


def game_log(recording, at_boot=lambda game_class: None):
    """`at_boot` is given the firmware's Game class each time that the board starts."""
    log, runtimes, real_boot = _Log(), [], Runtime.boot

    def boot(runtime, modules):
        runtimes.append(runtime)
        load = real_boot(runtime, modules)
        log.watch(load("snake.rules.game").Game)
        at_boot(load("snake.rules.game").Game)
        return load

    with patch.object(Runtime, "boot", boot), redirect_stdout(io.StringIO()) as printed:
        assert cli.main(["sim", "--headless", "--script", str(recording)]) == 0
    state = re.search(r" state=(\w+)", printed.getvalue())[1]
    lines = [line for line in log.lines if line.strip()]
    return "\n".join([*lines, f"tables {_tables(runtimes[-1].root)}", f"ends in {state}", ""])


def _tables(root):
    slots = [path.read_bytes().split(b" ", 4) for path in root.glob("saves/scores.[01]")]
    newest = max(slots, key=lambda slot: int(slot[3]), default=None)
    return json.dumps(json.loads(newest[4])["tables"] if newest else {}, sort_keys=True)


if __name__ == "__main__":
    print(game_log(sys.argv[1]), end="")
