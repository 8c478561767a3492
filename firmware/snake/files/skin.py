"""Reads a skin: `key: colours` lines."""

from snake.files import FileError
from snake.files.keys import is_value, parse_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.files.keys import Found

    Skin = dict[str, bytes]

_LONGEST_PATTERN = 16
_SYMBOLS = ".RGAX"  # by colour; X is the view's OWN_COLOR
_NAMES = "RRED GGREEN AAMBER AYELLOW AORANGE .BLACK .OFF .DARK"  # each after its symbol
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
        words = text.lower().split()
        if not found or not words or words[0][0] == "#":  # above the first key it is a title
            continue
        if ":" in text or "=" in text.strip("= ") or is_value(words[-1]) or is_value(words[0]):
            raise FileError("this is no 'key: colours'", line)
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
        for name in _NAMES.split():
            if word == name[1:] and not (word[0] == "D" and word + " " in value):  # `dark red`
                symbols += name[0]
                break
        else:
            if word.strip(_SYMBOLS + "Y") or word == "GRAY":
                raise FileError("'{}' is no colour", line, word[:24])
            symbols += word.replace("Y", "A")
    if "X" in symbols and not sprite:
        raise FileError("X is for sprites", line)
    if not (len(symbols) == 4 if sprite else 0 < len(symbols) <= _LONGEST_PATTERN):
        raise FileError("{} has {} colours", line, key, len(symbols), _LONGEST_PATTERN)
    if not symbols.strip("."):
        raise FileError("{} is all dark", line, key)
    return bytes([_SYMBOLS.index(symbol) for symbol in symbols])
