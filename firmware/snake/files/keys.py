"""The `key: value` lines and the comments, which levels and skins have in common."""

from plain_text import lines
from snake.files import MAX_BYTES, TOO_BIG, FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Found = dict[str, tuple[str, int]]  # each key's value and line

# Long strings, not tuples: short strings would stay interned.
CREDITS = "author by comment copyright date description http https level note skin title version"
_COMMENT_MARKS = "; % -- /* <!--"
_VALUES = "wrap solid yes no on off true false red green amber yellow orange"


def parse_keys(data: bytes, keys: "Iterable[str]", found: "Found") -> "Iterator[tuple[int, str]]":
    """Puts the keys in `found`. Yields the number and text of all other lines but comments."""
    if len(data) > MAX_BYTES:
        raise FileError(TOO_BIG)
    spellings = {_without_separators(key): key for key in keys}
    for number, line in enumerate(lines(data), 1):
        if "//" in line:
            line = line[: line.index("//")]
            if not line.strip():
                continue
        if line[:1] in "#.":  # most lines are rows of a picture, and splitting them makes garbage
            yield number, line
            continue
        typed, colon, value = line.partition(":" if ":" in line else "=")
        typed = typed.strip().lower()
        key = spellings.get(_without_separators(typed))
        if key in found and colon:
            raise FileError("{} is given twice, first on line {}", number, key, found[key][1])
        if key and colon:
            found[key] = (value.strip(), number)
        elif _is_remark(line.strip().lower(), typed):
            continue
        elif _looks_like_key(typed, value if colon else None, line.strip(), keys, found):
            raise FileError(
                "'{}' is no key" if colon else "there is no colon", number, typed[:24], keys
            )
        else:
            yield number, line


def _without_separators(key: str) -> str:
    return "".join(key.replace("_", "").replace("-", "").split())


def _is_remark(line: str, typed: str) -> bool:
    """True for a comment in another language's style, and for a credit such as `Author: Kim`."""
    for mark in _COMMENT_MARKS.split():
        if line.startswith(mark):
            return True
    return typed != line and typed in CREDITS.split()


def _looks_like_key(
    typed: str, value: "str | None", line: str, keys: "Iterable[str]", found: "Found"
) -> bool:
    """Tells a mistyped key from a title, such as `Level 1: the garden` or `Wall Street`."""
    if not typed[:1].isalpha():
        return False
    words = typed.split(None, 3)
    if value is None:
        if len(words) > 3 or not any(words[0] in (key, key[:4]) for key in keys):
            return False
        # A title has a capital, and goes on in small letters.
        if line[0].islower() or line.split()[-1].isupper() or words[0] in ("name", "edges", "body"):
            return True
        return len(words) == 1 or is_value(words[-1])
    if not found and typed == "name":  # a skin has no such key
        return False
    if not found and len(value.split()) > 1 and not is_value(value.split()[0].lower()):
        return any(key[:4] == word[:4] for key in keys for word in words)  # `Snake: the maze`
    return len(words) == 1 or any(key[:4] in typed or key[-5:] in typed for key in keys)


def is_value(word: str) -> bool:
    """True for a small-letter word that a setting could have as its value."""
    return word.isdigit() or not word.strip("rgayx.,") or word.strip(",.") in _VALUES.split()
