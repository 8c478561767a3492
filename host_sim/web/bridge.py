"""What the page calls. It runs on MicroPython, and answers in JSON.

Text crosses into JavaScript as a copy, where a list would stay behind as a proxy.
"""

import json

from host_sim.portable.controls import Controls
from host_sim.portable.formats.addon_reader import AddonError, parse_addon
from host_sim.portable.formats.prose import typed_lines
from host_sim.portable.frames import as_text
from host_sim.portable.hardware.board import Board
from host_sim.portable.hints import RULES, SPECIALS, hint, score_line
from host_sim.portable.native_runtime import NativeRuntime, load
from host_sim.portable.simulator import Simulator

_LONGEST_NAME = 32


class Bridge:
    """One board, from power-on. The page has put the board's files in place."""

    def __init__(self, config_json: str, seed: int, keys: str) -> None:
        """`keys` is "keyboard" or "touch", for the hint."""
        config = json.loads(config_json)
        self._sim = Simulator(NativeRuntime(), seed, Board(config), config)
        self.controls = Controls(self._sim)
        self._keys = keys
        self._on_trial = False
        self._paused_match: object = None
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
        board, match = sim.board, sim.app.match
        if not match or match.ended:
            self._paused_match = None
        elif match.paused:
            self._paused_match = match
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
                "keepsPause": bool(match) and match is self._paused_match,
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


def check_deck_file(data_hex: str, chip: str) -> str:
    """What the firmware's reader would say of this deck.json, or nothing if it is good."""
    reader = load("deck.config_file")
    try:
        reader.parse(bytes.fromhex(data_hex), chip)
    except reader.ConfigError as error:
        return str(error)
    return ""


def check_level(data_hex: str, name: str) -> str:
    """The level as the firmware reads it, its name as the panel shows it, and the ignored lines.

    For a refused one: a `complaint` for the author of a file, and `advice` for one who draws.
    If it has a picture, there is also the `drawing` to mend.
    """
    data = bytes.fromhex(data_hex)
    drawing = _as_typed(data, name)
    try:
        maze, ignored = parse_addon(load, "level", data, name)
    except AddonError as error:
        refusal = {"complaint": str(error), "advice": error.for_drawing, "drawing": drawing}
        return json.dumps(refusal)
    cells = ["#" if wall else "." for wall in maze.walls]
    cells[maze.start] = "^>v<"[maze.heading]
    level = {
        "name": maze.name if drawing["name"].upper() == maze.name else drawing["name"],
        "target": str(maze.target),
        "edges": "wrap" if maze.wraps else "solid",
        "cells": "".join(cells),
    }
    glyphs = load("deck.font").GLYPHS
    shown = "".join(letter if ord(letter) in glyphs else "?" for letter in maze.name)
    return json.dumps({"level": level, "shown": shown, "ignored": ignored})


def _as_typed(data: bytes, name: str) -> "dict[str, str]":
    """A level's fields and picture, unchecked, in their own alphabet. Empty without a picture."""
    keys = load("snake.files.keys")
    drawing = {"name": name, "target": "", "edges": "solid"}
    found: dict[str, tuple[str, int]] = {}
    try:
        rows = load("snake.files.picture").read_picture(keys.parse_keys(data, drawing, found))
    except keys.FileError:
        return {}
    lines = list(typed_lines(load, data))
    for key, (_, number) in found.items():
        line = lines[number - 1].split("//")[0]
        value = line.partition(":" if ":" in line else "=")[2].strip()
        drawing[key] = value.split(" # ")[0].strip('" ') or drawing[key]
    drawing["name"] = drawing["name"][:_LONGEST_NAME]
    drawing["edges"] = drawing["edges"].lower()
    drawing["cells"] = "".join(row for _, row in rows).replace(" ", ".")
    return drawing
