"""Adds the cure to an error from the firmware's readers, which give only the line and the cause.

A table of cures is keyed by the error's `cause`. An entry is a text, or a function of its `facts`.
"""

from host_sim.portable.frames import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

    Cures = dict[str, str | Callable[..., str]]

_SIZE = f"draw {HEIGHT} rows of {WIDTH} cells"
_COMMENT = "if a comment, start it with //"
_COLORS = "write R for red, G for green, A for amber or . for dark"


def explain(error: "Any", cures: "Cures") -> str:
    return f"{error}; {_cure(error, cures)}"


def explain_drawing(error: "Any") -> str:
    """For the page's editor, which has tools and fields where a file has lines and symbols."""
    cures = _DRAWINGS if error.cause in _DRAWINGS else LEVELS_AND_SKINS
    return f"{error.cause.format(*error.facts)}; {_cure(error, cures)}"


def _cure(error: "Any", cures: "Cures") -> str:
    cure = cures[error.cause]
    return cure if isinstance(cure, str) else cure(*error.facts)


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


def _suggest_key(typed: str, keys: "Iterable[str]") -> str:
    key = nearest(typed, keys)
    if _edit_distance(typed, key) > 2:  # more than a typo
        begun = [other for other in keys if typed.startswith(other)]
        key = max(begun, key=len) if begun else key
    meant = "edges: wrap" if "wrap" in typed and "edges" in keys else key + ":"
    return f"did you mean '{meant}'? If it is a comment, start it with //"


def _write_target(points: int) -> str:
    return f"write the points to score, {points} a meal, as in 'target: 50'"


def _count_rows(_last_line: int, _rows: int, dotted: bool) -> str:
    return _SIZE if dotted else _SIZE + ", and put a . in each empty row"


def _count_colors(key: str, _colors: int, longest: int) -> str:
    return "give it 4, as in XX XX" if key.endswith("sprite") else f"give it 1 to {longest}"


LEVELS_AND_SKINS: "Cures" = {
    "it is over 4096 bytes": "shorten the comments, and save it as plain text",
    "{} is given twice, first on line {}": "keep one",
    "'{}' is no key": _suggest_key,
    "there is no colon": _suggest_key,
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
    "a second start, after that on line {}": "keep one",
    "the start faces {}": "turn it or move it",
    "the body has no room behind the start": lambda cells: f"leave {cells} cells of floor there",
    "the start leads only to dead ends": "to reach the target, turn it, or open a way",
    "the snake has filled the maze at {} points": (
        "the target cannot be reached, so lower it, or open up the maze"
    ),
    "this is no 'key: colours'": _COMMENT,
    "it sets no colours": "write a line such as 'body: GGA'",
    "X is for sprites": _COLORS,
    "'{}' is no colour": _COLORS,
    "{} has {} colours": _count_colors,
    "{} is all dark": "nobody could see it, so add R, G or A",
}

_DRAWINGS: "Cures" = {
    "'{}' is no target": lambda _typed, points: (
        f"in Target, type the points to score, at {points} a meal"
    ),
    "there is no start": "choose Start, and tap a cell",
    "the start faces {}": "choose Start, then tap the start to turn it, or drag it away",
    "the body has no room behind the start": lambda cells: (
        f"it needs {cells} cells, so clear them with Floor, or move it with Start"
    ),
    "the start leads only to dead ends": "open a way with Floor, or move it with Start",
    "the snake has filled the maze at {} points": "lower the Target, or make room with Floor",
}
