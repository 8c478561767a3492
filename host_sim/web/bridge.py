"""What the page calls. It runs on MicroPython, and answers in JSON.

Text crosses into JavaScript as a copy, where a list would stay behind as a proxy.
"""

import json

from host_sim.portable.advice import LEVELS_AND_SKINS, explain, explain_drawing
from host_sim.portable.board import Board
from host_sim.portable.controls import Controls
from host_sim.portable.frames import as_text
from host_sim.portable.native_runtime import NativeRuntime
from host_sim.portable.script import STICKS
from host_sim.portable.simulator import Simulator


class Bridge:
    """One board, from power-on. The page has put the board's files in place."""

    def __init__(self, config_json: str, seed: int) -> None:
        config = json.loads(config_json)
        self._sim = Simulator(NativeRuntime(), seed, Board(config), config)
        self.controls = Controls(self._sim)
        self._frame = b""
        self._picture = ""

    def start_level(self, name: str) -> None:
        self._sim.app.start("levels", level=name)

    def run(self, ms: int) -> str:
        """Lets time pass, and returns all that the page shows and sounds."""
        self.controls.run(ms)
        sim = self._sim
        board = sim.board
        if board.frame() != self._frame:
            self._frame = board.frame()
            self._picture = as_text(self._frame)
        game = sim.game
        return json.dumps(
            {
                "picture": self._picture,
                "state": "asleep" if board.asleep else sim.state,
                "score": game.score if game else 0,
                "twoAtPlay": sim.two_at_play,
                "tone": board.tone,
                "tilts": board.tilts,
                "pressed": [name for name in "ab" if board.is_down(name)],
            }
        )

    def walk_away(self) -> None:
        """Lets go of everything, and pauses a game that is under way."""
        sim = self._sim
        self.controls = Controls(sim)
        for stick in STICKS:
            sim.send(stick, 0, 0)
        for button in "ab":
            sim.send("release", button)
        sim.app.pause()


def judge_level(data_hex: str, name: str) -> str:
    """The level as the firmware reads it, and its name as the panel shows it.

    For a refused one: a `complaint` for the author of a file, and `advice` for one who draws.
    """
    reader = __import__("snake.files.level", None, None, ["read_level"])
    try:
        maze = reader.read_level(bytes.fromhex(data_hex), name)
    except reader.FileError as error:
        complaint = explain(error, LEVELS_AND_SKINS)
        return json.dumps({"complaint": complaint, "advice": explain_drawing(error)})
    cells = ["#" if wall else "." for wall in maze.walls]
    cells[maze.start] = "^>v<"[maze.heading]
    level = {
        "name": maze.name,
        "target": str(maze.target),
        "edges": "wrap" if maze.wraps else "solid",
        "cells": "".join(cells),
    }
    glyphs = __import__("snake.view.font", None, None, ["GLYPHS"]).GLYPHS
    shown = "".join(letter if letter in glyphs else "?" for letter in maze.name)
    return json.dumps({"level": level, "shown": shown})
