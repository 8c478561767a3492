"""The range of each number in MODES and KINDS. The PC checks them, to save the board's memory."""

from collections.abc import Callable, Iterator
from math import ceil
from typing import Any

from host_sim.cpython.filesystem import FIRMWARE
from host_sim.portable.frames import HEIGHT, WIDTH
from tools import firmware
from tools.common.errors import UserError

# A field, its least value and its greatest. A range may depend on the fields before it.
_Ranges = Iterator[tuple[str, int, int]]
_SLOWEST_MS = 9999  # the most that a paused save holds


def _mode_ranges(mode: Any, quickest_ms: int, slowest_ms: int) -> _Ranges:
    yield "cell_pixels", 1, 1 if mode.mazes else 2
    yield "width", WIDTH if mode.mazes else 4, WIDTH // mode.cell_pixels
    yield "height", HEIGHT if mode.mazes else 4, HEIGHT // mode.cell_pixels
    yield "snakes", 1, 1 if mode.mazes else 2
    yield "humans", 0, mode.snakes
    yield "rounds_to_win", 0, 9 if mode.snakes == 2 else 0  # shown as one digit
    yield "start_length", 2, 3 if mode.mazes else mode.width // 2 + 1
    yield "foods", 1, mode.width * mode.height - mode.snakes * mode.start_length
    yield "lives", 1, 99_999_999  # eight digits fill the panel
    yield "slowest_ms", quickest_ms, slowest_ms
    yield "fastest_ms", quickest_ms, mode.slowest_ms
    yield "speed_up_ms", 0, slowest_ms


def _kind_ranges(modes: list[Any], quickest_ms: int, slowest_ms: int) -> _Ranges:
    yield "points", 0, 9999
    yield "sheds", 0, WIDTH * HEIGHT
    for mode in modes:
        if mode.specials:
            least = ceil(quickest_ms * 100 / mode.fastest_ms)
            yield "period_percent", least, slowest_ms * 100 // mode.slowest_ms


def require_valid_rules() -> None:
    if problems := check_rules(firmware.load):
        folder = FIRMWARE / "snake" / "rules"
        raise UserError("\n  ".join([f"Correct these in {folder}:", *problems]))


def check_rules(load: Callable[[str], Any]) -> list[str]:
    """The first problem of each row. `load` imports a firmware module by its name."""
    modes, kinds = load("snake.rules.modes"), load("snake.rules.specials").KINDS
    # The periods that stay within the limits at every difficulty.
    percents = [difficulty.period_percent for difficulty in modes.DIFFICULTIES.values()]
    pass_ms = firmware.load("deck").PASS_MS  # a move takes at least one
    periods = ceil(pass_ms * 100 / min(percents)), _SLOWEST_MS * 100 // max(percents)
    problems = [_problem("mode", mode, _mode_ranges(mode, *periods)) for mode in modes.MODES]
    if not any(problems):  # A power-up's range depends on the modes.
        problems = [
            _problem("power-up", kind, _kind_ranges(modes.MODES, *periods)) for kind in kinds
        ]
    return [problem for problem in problems if problem]


def _problem(noun: str, row: Any, ranges: _Ranges) -> str:
    for field, least, most in ranges:
        value = getattr(row, field)
        if type(value) is not int or not least <= value <= most:
            limit = f"a whole number from {least} to {most}" if least < most else least
            return f"{noun} {row.name!r}: {field} is {value!r}, but must be {limit}"
    return ""
