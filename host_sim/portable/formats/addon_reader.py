"""Reads a level or a skin with the firmware's reader, and then looks at what that passed over.

The board must go on playing every file that it ever played, so it takes any line that it does not
know for a title. Here such a line is refused if it was probably meant as a setting.
"""

from host_sim.portable.formats.advice import LEVELS_AND_SKINS, distance, explain, explain_drawing
from host_sim.portable.formats.prose import is_comment, other_format, typed_lines, words_and_numbers
from host_sim.portable.frames import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from host_sim.portable.formats.prose import Load

# For each key: a line that sets it, and the words that people use for it.
_SETTINGS = {
    "level": (
        ("edges: wrap", "edges edge wrap wraps wrapping wraparound border borders sides walls"),
        ("target: 50", "target goal score points"),
        ("name: MY MAZE", "name"),
    ),
    "skin": (
        ("head: A", "head heads"),
        ("food: RR.", "food apple fruit"),
        ("wall: A", "wall walls border"),
        ("body: GGA", "body tail snake player color colour colors colours"),
    ),
}
_VALUES = {
    "level": "wrap solid yes no on off true false none open closed around",
    "skin": "red green amber yellow orange dark black off blue white purple pink cyan brown grey",
}
_FILLERS = "the is are be to at set of and all with sprite"
_NOT_SETTINGS = "speed lives length start difficulty mode time size width height food"


class AddonError(ValueError):
    """The message gives the line, the cause and the cure. `for_drawing` suits the page's editor."""

    def __init__(self, message: str, for_drawing: str = "") -> None:
        super().__init__(message)
        self.for_drawing = for_drawing or message


def read_as_board(load: "Load", kind: str, data: bytes, name: str) -> "Any":
    reader = load("snake.files." + kind)
    try:
        return getattr(reader, "read_" + kind)(data, name)
    except reader.FileError as error:
        cause = other_format(data) or (kind == "level" and _wrong_symbol(load, data, error))
        raise AddonError(cause or explain(error, LEVELS_AND_SKINS), explain_drawing(error))


def read_strictly(
    load: "Load", kind: str, data: bytes, name: str
) -> "tuple[Any, list[tuple[int, str]]]":
    """The firmware's Maze or Skin, and each line that was taken for a title, with its number."""
    value = read_as_board(load, kind, data, name)
    found: dict[str, tuple[str, int]] = {}
    keys = ("name", "target", "edges") if kind == "level" else value
    others = list(load("snake.files.keys").parse_keys(data, keys, found))
    used = [line for _, line in found.values()]
    if kind == "level":
        used += [line for line, _ in load("snake.files.picture").read_picture(others)]
        _check_name(found)
    titles = []
    typed = list(typed_lines(load, data))
    for number, line in enumerate(load("plain_text").lines(data), 1):
        if number in used or is_comment(line):
            continue
        shown = typed[number - 1]
        line = line.split("//")[0].split(" #")[0].lower()
        is_credit = line.split(":")[0].strip() in load("snake.files.keys").CREDITS.split()
        example = "" if is_credit else _meant_setting(kind, line, found)
        if example:
            cause = other_format(data) or (
                f"line {number}: '{shown[:40]}' looks like a setting, but the game would ignore "
                + f"it; {example}. If it is a title, start it with //"
            )
            raise AddonError(cause)
        titles.append((number, shown))
    return value, titles


def _check_name(found: dict[str, tuple[str, int]]) -> None:
    name, line = found.get("name", ("", 0))
    words = words_and_numbers(name.split(" # ")[0])
    if "edges" not in found and len(words) > 2 and words[-2:] == ["edges", "wrap"]:
        raise AddonError(f"line {line}: the edges would be part of the name; give each key a line")


def _meant_setting(kind: str, line: str, found: dict[str, tuple[str, int]]) -> str:
    """How to write the setting that this line seems to be, or "" for a title."""
    words = [word for word in words_and_numbers(line) if word not in _FILLERS.split()]
    label, colon, rest = line.replace("=", ":").partition(":")
    labels = words_and_numbers(label) if colon else []
    if not words:
        return ""
    values = [word for word in words if _is_value(kind, word)]
    given = words_and_numbers(rest)
    has_value = bool(given) and all(_is_value(kind, word) for word in given)
    for example, names in _SETTINGS[kind]:
        key = example.split(":")[0]
        named = [word for word in words if _is_one_of(word, names, key)]
        if not named:
            continue
        punctuated = words[0] == key and line.split(key, 1)[1].strip()[:1] in tuple(';,-.?>"')
        if key == "name":  # any words can be its value
            meant = kind == "level" and key not in found and (punctuated or named[0] in labels[-1:])
        else:
            # `Snake 2` and `Red snake` are titles, where `snake; red` and `Red body` are not.
            other_words = [word for word in words if word not in named and word not in values]
            usable = [word for word in values if key == "target" or not word.isdigit()]
            in_order = named[0] == words[0] or words[0].isdigit() or _is_one_of(named[0], "", key)
            bare = bool(usable) and not other_words and in_order
            trailing = len(other_words) == 1 and words[0] == key and words[1] in usable
            trailing = trailing or (punctuated and len(words) == 2 and ";" in line)
            labelled = named[0] in labels and (has_value or (len(labels) < 3 and len(given) < 2))
            asks_to_wrap = len(words) < 5 and words[-1] == "wrap" and "edges" in words
            meant = bare or trailing or labelled or asks_to_wrap
        if meant:
            return f"write it as in '{example}'"
    unknown = words[0] in _NOT_SETTINGS.split() and len(words) == 2 and words[1].isdigit()
    unknown = unknown or (any(word in _NOT_SETTINGS.split() for word in labels) and len(given) == 1)
    numbered = words[0] in ("level", "round", "stage", "part") or "".join(given).isdigit()
    if (kind == "level" and unknown) or (has_value and not numbered):
        return "the keys are " + ", ".join(example.split(":")[0] for example, _ in _SETTINGS[kind])
    return ""


def _is_one_of(word: str, names: str, key: str) -> bool:
    """A slip in the key counts: one wrong letter, or the right ones in another order."""
    return word in names.split() or sorted(word) == sorted(key) or distance(word[:12], key) <= 1


def _is_value(kind: str, word: str) -> bool:
    is_pattern = kind == "skin" and not word.strip("rgayx") and word not in ("gray", "gary", "ray")
    return is_pattern or word.isdigit() or word in _VALUES[kind].split()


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
