"""Reads a skin: `key: colours` lines."""

from snake import files
from snake.files import FileError
from snake.files.keys import sift

TYPE_CHECKING = False
if TYPE_CHECKING:
    from snake.files.keys import Found

    Skin = dict[str, bytes]

MAX_BYTES = files.MAX_BYTES  # the PC's tools ask each reader for its limit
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
    """What the file leaves out stays plain."""
    found: Found = {}
    for line, text in sift(data, _PLAIN, found):
        if found and text.strip()[:1] not in ("", "#"):  # above the first key it is a title
            raise FileError("this is no 'key: colours'; if a comment, start it with //", line)
    if not found:
        raise FileError("it sets no colours; write a line such as 'body: GGA'")
    skin = plain()
    for key in sorted(found):
        skin[key] = _colors(key, *found[key])
    return skin


def _colors(key: str, value: str, line: int) -> bytes:
    symbols = "".join(c for c in value.split("#", 1)[0].upper() if c not in ' \t,"')
    sprite = key.endswith("sprite")
    stray = symbols.strip(_SYMBOLS if sprite else _SYMBOLS[:-1])[:1]
    if stray:
        cause = "X is only for sprites" if stray == "X" else f"'{stray}' is no colour"
        raise FileError(f"{cause}; write R for red, G for green, A for amber or . for dark", line)
    if not (len(symbols) == 4 if sprite else 0 < len(symbols) <= _LONGEST_PATTERN):
        cure = "4, as in XX XX" if sprite else f"1 to {_LONGEST_PATTERN}"
        raise FileError(f"{key} has {len(symbols)} colours; give it {cure}", line)
    if not symbols.strip("."):
        raise FileError(f"{key} is all dark, so nobody could see it; add R, G or A", line)
    return bytes([_SYMBOLS.index(symbol) for symbol in symbols])
