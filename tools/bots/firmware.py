"""The firmware's rules, pilots and mazes, loaded once."""

from functools import cache
from typing import Any

from host_sim.cpython.filesystem import FIRMWARE
from tools import firmware

DICE = firmware.load("snake.rules.dice")
FIELD = firmware.load("snake.rules.field")
GAME = firmware.load("snake.rules.game")
MODES = firmware.load("snake.rules.modes")
PILOTS = firmware.load("snake.rules.pilots")


@cache
def shipped_mazes() -> list[Any]:
    read_level = firmware.load("snake.files.level").read_level
    paths = sorted((FIRMWARE / "levels").glob("*.txt"))
    return [read_level(path.read_bytes(), path.stem) for path in paths]
