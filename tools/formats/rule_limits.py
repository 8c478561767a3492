"""Checks the rows of MODES and KINDS against their limits, which the board has no heap to do."""

import re
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from host_sim.cpython.filesystem import FIRMWARE
from tools import firmware
from tools.common.errors import UserError

_PANEL = {"width": 32, "height": 16}
_LEAST_CELLS = 4  # across or down, so that two snakes start apart
_MAZE_START_LENGTH = 3  # a level keeps room for this much snake
_QUICKEST_MS = 4  # one pass of the game's loop
_SLOWEST_MS = 9999  # what a paused save holds
_MOST_LIVES = 99_999_999  # eight digits fill the panel
_MOST_ROUNDS = 9  # a player's wins get one digit
_MOST_POINTS = 9999
_NAME_PIXELS = 26  # beside a power-up's picture in the help
_AUDIBLE_HZ = (20, 20_000)
_LONGEST_NOTE_MS = 60_000
_SWITCHES = ("wraps", "follows_tail", "specials", "mazes", "has_table", "adjustable")


def require_valid_rules() -> None:
    firmware.load("snake.view.text")  # A mistake there is not one in the rules.
    if problems := check_rules(firmware.load):
        raise UserError(
            "\n  ".join([f"Correct these in {FIRMWARE / 'snake' / 'rules'}:", *problems])
        )


def check_rules(load: Callable[[str], Any]) -> list[str]:
    """A line for each problem. `load` imports a firmware module by its name."""
    try:
        modes, kinds = load("snake.rules.modes"), load("snake.rules.specials").KINDS
        text = load("snake.view.text")
    except Exception as error:
        return [_why_not_loaded(error)]
    percents = [difficulty.period_percent for difficulty in modes.DIFFICULTIES.values()]
    # The periods that stay within the limits at every difficulty.
    periods = _divide_up(_QUICKEST_MS * 100, min(percents)), _SLOWEST_MS * 100 // max(percents)

    mode_rows = [_Row("mode", mode, text) for mode in modes.MODES]
    for row in mode_rows:
        _check_mode(row, periods)
    kind_rows = [_Row("power-up", kind, text) for kind in kinds]
    hosts = [row.values for row in mode_rows if row.values.specials and not row.problems]
    for row in kind_rows:
        _check_kind(row, hosts, periods)

    problems = [*_problems_of(mode_rows), *_problems_of(kind_rows)]
    if not any(mode.name == "classic" for mode in modes.MODES):
        problems.append("MODES must have a mode named 'classic', which a new board starts in")
    if hosts and not kinds:
        problems.append(f"KINDS must have a power-up, since mode {hosts[0].name!r} has specials")
    return problems


class _Row:
    """A mode or a power-up, and what is wrong with it. Each check returns whether it passed."""

    def __init__(self, noun: str, values: Any, text: Any) -> None:
        self.values = values
        self.problems: list[str] = []
        self._noun = noun
        self._text = text

    def require(self, field: str, holds: object, limit: str) -> bool:
        if not holds:
            value = getattr(self.values, field)
            self.problems.append(
                f"{self._noun} {self.values.name!r}: {field} is {value!r}, but must be {limit}"
            )
        return bool(holds)

    def number(self, field: str, lowest: int, highest: int, why: str = "") -> bool:
        limit = f"a whole number from {lowest} to {highest}" if lowest != highest else str(lowest)
        holds = _within(getattr(self.values, field), lowest, highest)
        return self.require(field, holds, f"{limit} {why}".strip())

    def switch(self, field: str) -> bool:
        return self.require(field, getattr(self.values, field) in (False, True), "True or False")

    def legible(self, field: str, shown_as: Callable[[str], str] = str) -> bool:
        value = getattr(self.values, field)
        if not self.require(field, isinstance(value, str), "text in quotes"):
            return False
        glyphs = self._text.GLYPHS
        lacking = "".join(dict.fromkeys(one for one in shown_as(value) if one not in glyphs))
        signs = " ".join(sign for sign in glyphs if not sign.isalnum() and sign != " ")
        limit = f"in the font, which lacks {lacking!r}: it has capitals, digits and {signs}"
        return self.require(field, not lacking, limit)

    def fits(self, field: str, pixels: int) -> bool:
        width = self._text.text_width(getattr(self.values, field))
        return self.require(field, 0 < width <= pixels, f"1 to {pixels} pixels wide, not {width}")


def _check_mode(row: _Row, periods: tuple[int, int]) -> None:
    mode = row.values
    if row.legible("name", str.upper):
        row.require("name", mode.name.split() == [mode.name.lower()], "one lower-case word")
    row.legible("goal")
    for field in _SWITCHES:
        row.switch(field)
    if mode.adjustable:
        for field, value in vars(mode).items():
            used = field in ("name", "goal", "adjustable", "has_table")
            limit = "left out of an adjustable mode, which takes its rules from the menu"
            row.require(field, used or value == getattr(type(mode), field), limit)
        return
    row.number("lives", 1, _MOST_LIVES)
    if row.number("slowest_ms", *periods):
        row.number("fastest_ms", periods[0], mode.slowest_ms, "(slowest_ms)")
    row.number("speed_up_ms", 0, periods[1])
    has_field = _check_field(row)
    if _check_players(row) and has_field:
        _check_contents(row)


def _check_field(row: _Row) -> bool:
    mode = row.values
    before = len(row.problems)
    if mode.mazes:
        for field, size in {**_PANEL, "cell_pixels": 1}.items():
            row.number(field, size, size, "with mazes")
    elif row.number("cell_pixels", 1, 2):
        for field, pixels in _PANEL.items():
            why = f"with cell_pixels={mode.cell_pixels}"
            if row.number(field, _LEAST_CELLS, pixels // mode.cell_pixels, why):
                even = getattr(mode, field) * mode.cell_pixels % 2 == 0
                row.require(field, even, "even, so that the field can be centred")
    return len(row.problems) == before


def _check_players(row: _Row) -> bool:
    mode = row.values
    if not (row.number("snakes", 1, 1, "with mazes") if mode.mazes else row.number("snakes", 1, 2)):
        return False
    why = f"with snakes={mode.snakes}"
    row.number("humans", 0, mode.snakes, why)
    row.number("rounds_to_win", 0, _MOST_ROUNDS if mode.snakes == 2 else 0, why)
    return True


def _check_contents(row: _Row) -> None:
    mode = row.values
    if mode.mazes:
        longest, why = _MAZE_START_LENGTH, "with mazes"
    else:
        longest, why = mode.width // 2 + 1, f"with width={mode.width}"
    if row.number("start_length", 2, longest, why):  # a paused save cannot hold a snake of one cell
        free = mode.width * mode.height - mode.snakes * mode.start_length
        row.number("foods", 1, free, "(the free cells)")


def _check_kind(row: _Row, hosts: list[Any], periods: tuple[int, int]) -> None:
    """`hosts` are the modes that serve it."""
    kind = row.values
    if row.legible("name"):
        row.fits("name", _NAME_PIXELS)
    row.legible("explanation")
    drawn = isinstance(kind.shape, str) and re.fullmatch(r"([#.]{3} ){2}[#.]{3}", kind.shape)
    row.require("shape", drawn or not kind.shape, "three rows of three, like '#.# ... #.#'")
    row.require(
        "tune",
        not kind.tune or _is_tune(kind.tune),
        "pairs of whole numbers: Hz (0, or {} to {}), then ms (1 to {})".format(
            *_AUDIBLE_HZ, _LONGEST_NOTE_MS
        ),
    )
    row.number("points", 0, _MOST_POINTS)
    row.number("sheds", 0, _PANEL["width"] * _PANEL["height"])
    row.switch("ghost")
    least, most = 1, _SLOWEST_MS * 100
    for mode in hosts:
        least = max(least, _divide_up(periods[0] * 100, mode.fastest_ms))
        most = min(most, periods[1] * 100 // mode.slowest_ms)
    row.number("period_percent", least, most, f"(a move takes {_QUICKEST_MS} to {_SLOWEST_MS} ms)")


def _is_tune(tune: object) -> bool:
    return (
        isinstance(tune, tuple | list)
        and len(tune) % 2 == 0
        and all(_within(hertz, 0, 0) or _within(hertz, *_AUDIBLE_HZ) for hertz in tune[::2])
        and all(_within(ms, 1, _LONGEST_NOTE_MS) for ms in tune[1::2])
    )


def _within(value: object, lowest: int, highest: int) -> bool:
    return type(value) is int and lowest <= value <= highest


def _divide_up(number: int, divisor: int) -> int:
    return -(-number // divisor)


def _problems_of(rows: list[_Row]) -> Iterator[str]:
    for index, row in enumerate(rows):
        earlier = [other.values.name for other in rows[:index]]
        row.require("name", row.values.name not in earlier, "unlike the others' names")
        yield from row.problems


def _why_not_loaded(error: Exception) -> str:
    """Names the row's own line, rather than the constructor's."""
    if isinstance(error, SyntaxError):
        return f"{Path(error.filename or '').name}, line {error.lineno}: {error.msg}"
    frames = traceback.extract_tb(error.__traceback__)
    frame = ([frame for frame in frames if frame.name == "<module>"] or frames)[-1]
    return f"{Path(frame.filename).name}, line {frame.lineno}: {type(error).__name__}: {error}"
