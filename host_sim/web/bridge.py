"""What the page calls. It runs on MicroPython, and answers in JSON.

Text crosses into JavaScript as a copy, where a list would stay behind as a proxy.
"""

import json

from host_sim.portable.controls import Controls
from host_sim.portable.formats.addon_reader import AddonError, parse_addon
from host_sim.portable.frames import as_text
from host_sim.portable.hardware.board import Board
from host_sim.portable.hints import RULES, SPECIALS, hint, score_line
from host_sim.portable.native_runtime import NativeRuntime, load
from host_sim.portable.simulator import Simulator


class Bridge:
    """One board, from power-on. The page has put the board's files in place."""

    def __init__(self, config_json: str, seed: int, keys: str) -> None:
        """`keys` is "keyboard" or "touch", for the hint."""
        config = json.loads(config_json)
        self._sim = Simulator(NativeRuntime(), seed, Board(config), config)
        self.controls = Controls(self._sim)
        self._keys = keys
        self._on_trial = False
        self._frame = b""
        self._picture = ""

    def try_level(self, name: str) -> None:
        self._on_trial = True
        self._sim.app.start("levels", level=name)

    def set_sound(self, on: bool) -> None:
        """Changes the menu's SOUND."""
        store = self._sim.app.store
        store.settings["sound"] = "on" if on else "off"
        store.keep_settings()

    def run(self, ms: int) -> str:
        """Lets time pass, and returns all that the page shows and sounds."""
        sim = self._sim
        if self._on_trial and sim.app.match:
            sim.app.match.table = ""  # this board's saves are thrown away, so no score is a best
        self.controls.run(ms)
        board = sim.board
        frame = board.frame()
        if frame != self._frame:
            self._frame, self._picture = frame, as_text(frame)
        return json.dumps(
            {
                "picture": self._picture,
                "state": "asleep" if board.asleep else sim.state,
                "hint": hint(sim, self._keys, "Reload to start again."),
                "score": score_line(sim, self._keys),
                "sound": sim.app.store.settings["sound"] == "on",
                "twoAtPlay": sim.two_at_play,
                "tone": board.tone,
                "tilts": board.tilts,
                "pressed": [name for name in "ab" if board.is_down(name)],
            }
        )


def guide() -> str:
    """For the help: each mode and each special, with what it does."""
    modes = load("snake.rules.modes").MODES
    kinds = load("snake.rules.specials").KINDS
    return json.dumps(
        {
            "modes": [(mode.name.upper(), RULES.get(mode.name, mode.goal)) for mode in modes],
            "specials": [(kind.name, SPECIALS.get(kind.name, kind.explanation)) for kind in kinds],
        }
    )


def judge_level(data_hex: str, name: str) -> str:
    """The level as the firmware reads it, its name as the panel shows it, and the ignored lines.

    For a refused one: a `complaint` for the author of a file, and `advice` for one who draws.
    """
    try:
        maze, ignored = parse_addon(load, "level", bytes.fromhex(data_hex), name)
    except AddonError as error:
        return json.dumps({"complaint": str(error), "advice": error.for_drawing})
    cells = ["#" if wall else "." for wall in maze.walls]
    cells[maze.start] = "^>v<"[maze.heading]
    level = {
        "name": maze.name,
        "target": str(maze.target),
        "edges": "wrap" if maze.wraps else "solid",
        "cells": "".join(cells),
    }
    glyphs = load("deck.font").GLYPHS
    shown = "".join(letter if ord(letter) in glyphs else "?" for letter in maze.name)
    return json.dumps({"level": level, "shown": shown, "ignored": ignored})
