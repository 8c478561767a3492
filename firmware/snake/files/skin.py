"""Reads a skin: `key: colours` lines."""

from snake.files import FileError
from snake.files.keys import parse_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.files.keys import Found

    Skin = dict[str, bytes]

_LONGEST_PATTERN = 16
_SYMBOLS = ".RGAX"  # by colour; X is the view's OWN_COLOR
_PLAIN = {
    "head": "A",
    "head 2": "RRRA",
    "food": "RRRRR.",
    "body": "G",
    "body 2": "A",
    "wall": "A",
    "head sprite": "XXXX",
    "body sprite": "XXXX",
    "food sprite": "XXXX",
}


def plain() -> "Skin":
    return {key: _colors(key, value, 0) for key, value in _PLAIN.items()}


def read_skin(data: bytes, name: str) -> "Skin":
    """A key that the file leaves out keeps its value from plain()."""
    found: Found = {}
    for line, text in parse_keys(data, _PLAIN, found):
        if found and text.strip()[:1] not in ("", "#"):  # above the first key it is a title
            raise FileError("this is no 'key: colours'", line)
    if not found:
        raise FileError("it sets no colours")
    skin = plain()
    for key in sorted(found):
        skin[key] = _colors(key, *found[key])
    return skin


def _colors(key: str, value: str, line: int) -> bytes:
    symbols = "".join(c for c in value.split("#", 1)[0].upper() if c not in ' \t,"')
    sprite = key.endswith("sprite")
    stray = symbols.strip(_SYMBOLS if sprite else _SYMBOLS[:-1])[:1]
    if stray:
        raise FileError("X is for sprites" if stray == "X" else "'{}' is no colour", line, stray)
    if not (len(symbols) == 4 if sprite else 0 < len(symbols) <= _LONGEST_PATTERN):
        raise FileError("{} has {} colours", line, key, len(symbols), _LONGEST_PATTERN)
    if not symbols.strip("."):
        raise FileError("{} is all dark", line, key)
    return bytes([_SYMBOLS.index(symbol) for symbol in symbols])
