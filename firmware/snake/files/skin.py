"""Reads a skin: `key: colours` lines."""

from snake.files import FileError
from snake.files.keys import parse_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.files.keys import Found

    Skin = dict[str, bytes]

_LONGEST_PATTERN = 16
_SYMBOLS = ".RGAX"  # by colour; X is the view's OWN_COLOR
_SYMBOL_BY_NAME = {
    "RED": "R",
    "GREEN": "G",
    "AMBER": "A",
    "YELLOW": "A",
    "ORANGE": "A",
    "BLACK": ".",
    "OFF": ".",
    "DARK": ".",
}
_PLAIN = {  # as they are once read: each byte is a place in _SYMBOLS
    "head": b"\3",
    "head 2": b"\1\1\1\3",
    "food": b"\1\1\1\1\1\0",
    "body": b"\2",
    "body 2": b"\3",
    "wall": b"\3",
    "head sprite": b"\4\4\4\4",
    "body sprite": b"\4\4\4\4",
    "food sprite": b"\4\4\4\4",
}


def plain() -> "Skin":
    return dict(_PLAIN)


def read_skin(data: bytes, name: str) -> "Skin":
    """A key that the file leaves out keeps its value from plain()."""
    found: Found = {}
    for _ignored in parse_keys(data, _PLAIN, found):
        pass
    if not found:
        raise FileError("it sets no colours")
    skin = plain()
    for key in sorted(found):
        skin[key] = _colors(key, *found[key])
    return skin


def _colors(key: str, value: str, line: int) -> bytes:
    sprite = key.endswith("sprite")
    value = value.split("#", 1)[0].upper().replace('"', " ").strip()
    symbols = ""
    for word in value.replace(",", " ").split():
        if not word.strip(_SYMBOLS + "Y") and word != "GRAY":
            symbols += word.replace("Y", "A")
            continue
        is_shade = word == "DARK" and "DARK " in value  # as in `dark red`
        if word not in _SYMBOL_BY_NAME or is_shade:
            raise FileError("'{}' is no colour", line, word[:24])
        symbols += _SYMBOL_BY_NAME[word]
    if "X" in symbols and not sprite:
        raise FileError("X is for sprites", line)
    fewest, most = (4, 4) if sprite else (1, _LONGEST_PATTERN)
    if not fewest <= len(symbols) <= most:
        raise FileError("{} has {} colours", line, key, len(symbols), _LONGEST_PATTERN)
    if not symbols.strip("."):
        raise FileError("{} is all dark", line, key)
    return bytes([_SYMBOLS.index(symbol) for symbol in symbols])
