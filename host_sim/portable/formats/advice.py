"""Adds advice to an error from the firmware's readers, which give only the line and the cause.

A table of advice is keyed by the error's `cause`. An entry is a text, or a function of its `facts`.
"""

from host_sim.portable.frames import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Advice = dict[str, str | Callable[..., str]]

_SIZE = f"draw {HEIGHT} rows of {WIDTH} cells"
_COMMENT = "if a comment, start it with //"
_SECOND_START = "a second start, after that on line {}"
_COLORS = "write R for red, G for green, A for amber or . for dark"


def explain(error: "Any", table: "Advice") -> str:
    return f"{error}; {_advice_for(error, table)}"


def explain_drawing(error: "Any") -> str:
    """For the page's editor, which has tools and fields where a file has lines and symbols."""
    if error.cause == _SECOND_START:
        return "there is more than one start; choose Start, and tap where the snake begins"
    table = _DRAWINGS if error.cause in _DRAWINGS else LEVELS_AND_SKINS
    return f"{error.cause.format(*error.facts)}; {_advice_for(error, table)}"


def _advice_for(error: "Any", table: "Advice") -> str:
    advice = table[error.cause]
    return advice if isinstance(advice, str) else advice(*error.facts)


def nearest(word: str, choices: "Iterable[str]") -> str:
    """The choice that a misspelt word was most likely meant to be."""
    return min([(_edit_distance(word[:24], choice), choice) for choice in choices])[1]


def _edit_distance(one: str, other: str) -> int:
    """Levenshtein distance: the fewest letters to add, drop or change."""
    row = list(range(len(other) + 1))
    for letter in one:
        above, row = row, [row[0] + 1]
        for at, wanted in enumerate(other):
            row.append(min(row[at] + 1, above[at + 1] + 1, above[at] + (letter != wanted)))
    return row[-1]


def suggest_key(line: str, keys: "Iterable[str]") -> str:
    """What to say of an ignored `key: value` line whose key is a near miss, or else ""."""
    typed, colon, _value = line.lower().replace("=", ":").partition(":")
    typed = typed.strip()[:24]
    key = nearest(typed, keys)
    if colon and _edit_distance(typed, key) <= len(key) // 3:
        return f" (did you mean '{key}:'?)"
    return ""


def _write_target(points: int) -> str:
    return f"write the points to score, {points} a meal, as in 'target: 50'"


def _count_rows(_last_line: int, _rows: int, dotted: bool) -> str:
    return _SIZE if dotted else _SIZE + ", and put a . in each empty row"


def _count_colors(key: str, _colors: int, longest: int) -> str:
    return "give it 4, as in XX XX" if key.endswith("sprite") else f"give it 1 to {longest}"


LEVELS_AND_SKINS: "Advice" = {
    "it is over 4096 bytes": "shorten the comments, and save it as plain text",
    "{} is given twice, first on line {}": "keep one",
    "there is no picture": _SIZE,
    "column {} has {}": "draw with . for floor and # for wall, and start a comment with //",
    "this row has {} cells": _SIZE,
    "the picture to line {} has {} rows": _count_rows,
    "the picture has too many rows": _SIZE,
    "this is no key and no row": _COMMENT,
    "there is no target": _write_target,
    "'{}' is no target": lambda _typed, points: _write_target(points),
    "edges cannot be '{}'": "write solid or wrap",
    "there is no start": "draw the snake's head as one of > < ^ v",
    _SECOND_START: "keep one",
    "the start faces {}": "turn it or move it",
    "the body has no room behind the start": lambda cells: f"leave {cells} cells of floor there",
    "the start leads only to dead ends": "to reach the target, turn it, or open a way",
    "the snake has filled the maze at {} points": (
        "the target cannot be reached, so lower it, or open up the maze"
    ),
    "it sets no colours": "write a line such as 'body: GGA'",
    "X is for sprites": _COLORS,
    "'{}' is no colour": _COLORS,
    "{} has {} colours": _count_colors,
    "{} is all dark": "nobody could see it, so add R, G or A",
}

_DRAWINGS: "Advice" = {
    "'{}' is no target": lambda _typed, points: (
        f"in Target, type the points to score, at {points} a meal"
    ),
    "edges cannot be '{}'": "in Edges, choose solid or wrap",
    "there is no start": "choose Start, and tap a cell",
    "the start faces {}": "choose Start, then tap the start to turn it, or drag it away",
    "the body has no room behind the start": lambda cells: (
        f"it needs {cells} cells, so clear them with Floor, or move it with Start"
    ),
    "the start leads only to dead ends": "open a way with Floor, or move it with Start",
    "the snake has filled the maze at {} points": "lower the Target, or make room with Floor",
}
