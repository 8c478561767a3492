"""The firmware's rules, pilots and mazes, loaded once."""

from functools import cache
from typing import Any

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.cpython.runtime import load_firmware

DICE = load_firmware("snake.rules.dice")
FIELD = load_firmware("snake.rules.field")
GAME = load_firmware("snake.rules.game")
MODES = load_firmware("snake.rules.modes")
PILOTS = load_firmware("snake.rules.pilots")


@cache
def shipped_mazes() -> list[Any]:
    read_level = load_firmware("snake.files.level").read_level
    paths = sorted((FIRMWARE / "levels").glob("*.txt"))
    return [read_level(path.read_bytes(), path.stem) for path in paths]
