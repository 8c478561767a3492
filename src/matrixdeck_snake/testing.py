"""Plays your game in a test, on a simulated deck and a virtual clock.

Start with play(), which returns a Game.
"""

import json
import math
import os
import sys
import traceback
import weakref
from pathlib import Path
from types import TracebackType
from typing import Any

from matrixdeck_snake._imports import load

__all__ = ["Game", "play"]

_deck_file = load("tools.formats.deck_file")
_errors = load("tools.common.errors")
_frames = load("host_sim.portable.frames")
_game_file = load("tools.formats.game_file")
_programs = load("host_sim.programs.program")
_runner = load("host_sim.portable.runner")
_runtime = load("host_sim.cpython.runtime")

_FIRST_FRAME_MS = 60  # until it is on show, even on an OLED, which takes it in parts

# By name, the stick and its tilt.
_PUSHES = {
    direction + stick.removeprefix("stick"): (stick, tilt)
    for stick in _runner.STICKS
    for direction, tilt in _runner.PUSHES.items()
}


def play(
    path: str | os.PathLike[str],
    *,
    seed: int = 0,
    config: dict[str, Any] | str | os.PathLike[str] | None = None,
) -> "Game":
    """Starts a game, which is a file or a folder, on a new deck with nothing saved.

    The same `seed` gives the same random numbers. `config` is a deck.json, or a dict of what one
    holds. A relative path is looked for beside the test, and then in the working folder.
    """
    __tracebackhide__ = True  # pytest then shows the test's lines and the game's, and not ours
    test_folder = Path(sys._getframe(1).f_globals.get("__file__", "")).parent
    try:
        game = _game_file.read_good_game(_find(path, test_folder))
        wiring = _read_config(config, test_folder)
    except (_errors.UserError, _deck_file.DeckFileError) as error:
        raise ValueError(str(error)) from None
    return Game(_programs.Program(game, _runtime.Runtime(), seed, wiring))


class Game:
    """What play() returns. Time passes only in run() and press(). print() shows the panel.

    The controls are "left", "right", "up", "down", "a", "b", "x", "y" and "click".
    The second stick's are "left2", "right2", "up2" and "down2".
    """

    def __init__(self, program: Any) -> None:
        __tracebackhide__ = True
        self._program = program
        self._held: dict[str, str] = {}  # by stick or button, the control
        weakref.finalize(self, program.interrupt)  # or its thread would wait for ever
        self.run(_FIRST_FRAME_MS)

    @property
    def names(self) -> dict[str, Any]:
        """The game's global variables. A test may also set them."""
        names: dict[str, Any] = self._program.names
        return names

    def run(self, ms: float) -> None:
        """Lets that much time pass. What the game raises is raised here."""
        __tracebackhide__ = True
        if ms < 0:
            raise ValueError(f"run() takes 0 ms or more, not {ms}")
        self._program.run(math.ceil(ms))
        if error := self._program.error:
            raise error.with_traceback(_only_in(self._program.files, error.__traceback__))

    def hold(self, control: str) -> None:
        """Holds it until release(). A stick has one direction at a time."""
        __tracebackhide__ = True
        part = self._part_of(control)
        self._held[part] = control
        if control in _PUSHES:
            self._program.send(part, *_PUSHES[control][1])
        else:
            self._program.send("press", part)

    def release(self, control: str | None = None) -> None:
        """Lets go of that control, or of all."""
        __tracebackhide__ = True
        for part in list(self._held) if control is None else [self._part_of(control)]:
            if control in (None, self._held.get(part)):
                if self._held.pop(part) in _PUSHES:
                    self._program.send(part, 0, 0)
                else:
                    self._program.send("release", part)

    def press(self, control: str) -> None:
        """Taps it, for as long as the game needs to see that: a frame and about 60 ms in all."""
        __tracebackhide__ = True
        self.hold(control)
        self.run(self._program.shortest_input_ms + self._program.frame_ms)
        self.release(control)
        self.run(self._program.shortest_input_ms)

    def pixel(self, x: int, y: int) -> int:
        """What that LED shows: 0 is off, 1 red, 2 green and 3 amber."""
        __tracebackhide__ = True
        if not (0 <= x < _frames.WIDTH and 0 <= y < _frames.HEIGHT):
            raise IndexError(f"({x}, {y}) is off the panel, which is from (0, 0) to (31, 15)")
        return int(self._program.board.frame()[y * _frames.WIDTH + x])

    def __str__(self) -> str:
        return str(_frames.as_text(self._program.board.frame()))

    def __repr__(self) -> str:
        return f"<game at {self._program.now} ms>"

    def _part_of(self, control: str) -> str:
        """The stick or the button that a control works."""
        __tracebackhide__ = True
        wiring = self._program.board.wiring
        parts = {name: stick for name, (stick, _) in _PUSHES.items()}
        if not wiring["stick2"]:
            parts = {name: stick for name, stick in parts.items() if stick == "stick"}
        pins = {**wiring["buttons"], "click": wiring["stick"] and wiring["stick"]["click"]}
        parts |= {name: name for name in _runner.BUTTONS if pins.get(name) is not None}
        if control not in parts:
            raise ValueError(f"this deck has no control {control!r}. It has {', '.join(parts)}")
        return str(parts[control])


def _find(path: str | os.PathLike[str], test_folder: Path) -> Path:
    beside = test_folder / path
    return Path(os.path.abspath(beside if beside.exists() else path))


def _read_config(
    config: dict[str, Any] | str | os.PathLike[str] | None, test_folder: Path
) -> object:
    if config is None:
        return _runtime.usual_config()
    if isinstance(config, dict):
        return _deck_file.parse(json.dumps(config).encode())
    return _deck_file.parse(_find(config, test_folder).read_bytes())


def _only_in(files: set[Path], whole: TracebackType | None) -> TracebackType | None:
    """The part of a traceback that lies in these files."""
    kept = None
    for frame, line in reversed(list(traceback.walk_tb(whole))):
        if Path(frame.f_code.co_filename) in files:
            kept = TracebackType(kept, frame, -1, line)
    return kept
