"""Reads a level or a skin with the firmware's reader, and lists the lines that it ignores.

Whatever the board plays is accepted here. Only the explanation of a fault is added.
"""

from host_sim.portable.formats.advice import LEVELS_AND_SKINS, explain, explain_drawing, suggest_key
from host_sim.portable.formats.prose import is_comment, other_format, typed_lines
from host_sim.portable.frames import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.portable.formats.prose import Load


class AddonError(ValueError):
    """The message gives the line, the cause and advice. `for_drawing` suits the page's editor."""

    def __init__(self, message: str, for_drawing: str = "") -> None:
        super().__init__(message)
        self.for_drawing = for_drawing or message


def parse_addon(
    load: "Load", kind: str, data: bytes, name: str
) -> "tuple[Any, list[tuple[int, str]]]":
    """The firmware's Maze or Skin, and each ignored line that is no comment, with its number."""
    reader = load("snake.files." + kind)
    try:
        value = getattr(reader, "read_" + kind)(data, name)
    except reader.FileError as error:
        cause = other_format(data) or (kind == "level" and _wrong_symbol(load, data, error))
        raise AddonError(cause or explain(error, LEVELS_AND_SKINS), explain_drawing(error))
    found: dict[str, tuple[str, int]] = {}
    keys = ("name", "target", "edges") if kind == "level" else value
    others = list(load("snake.files.keys").parse_keys(data, keys, found))
    used = [number for _, number in found.values()]
    if kind == "level":
        used += [number for number, _ in load("snake.files.picture").read_picture(others)]
    typed = list(typed_lines(load, data))
    return value, [
        (number, typed[number - 1] + suggest_key(line, keys))
        for number, line in enumerate(load("plain_text").lines(data), 1)
        if number not in used and not is_comment(line)
    ]


def _wrong_symbol(load: "Load", data: bytes, error: "Any") -> str:
    """The real cause, if the picture was refused because it is drawn with another symbol."""
    if not any(word in error.cause for word in ("picture", "row", "column", "key")):
        return ""
    drawn = []
    for number, line in enumerate(typed_lines(load, data), 1):
        line = line.split("//")[0].strip()
        strays = [symbol for symbol in line if symbol not in ". #^>vV<\xa0\u2026"]
        kinds = len(set(strays))
        if (len(line) >= WIDTH - 2 and 0 < kinds <= 3) or (kinds == 1 and "   " in line):
            drawn.append((number, line, strays))
    # A title's underline is also a long line of one symbol.
    rows = [row for row in drawn if len(set(row[1])) > 1 or len(drawn) >= HEIGHT]
    if not rows or (error.cause == "column {} has {}" and len(drawn) == 1 and rows[0][2][0] < "~"):
        return ""
    symbol = rows[0][2][0]
    first = min(number for number, _, strays in drawn if symbol in strays)
    return (
        f"line {first}: the picture is drawn with '{symbol}'; replace it with # where it is wall, "
        + "or with . where it is floor"
    )
