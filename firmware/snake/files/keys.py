"""The `key: value` lines and the comments, which levels and skins have in common.

A mistyped key cannot be told from a title, so both are ignored. The PC lists such lines.
"""

from plain_text import lines
from snake.files import MAX_BYTES, TOO_BIG, FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Found = dict[str, tuple[str, int]]  # each key's value and line

# Long strings, not tuples: short strings would stay interned.
_CREDITS = "author by comment copyright date description http https level note skin title version"
_COMMENT_MARKS = "; % -- /* <!--"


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
        elif not _is_remark(line.strip().lower(), typed):
            yield number, line


def _without_separators(key: str) -> str:
    return "".join(key.replace("_", "").replace("-", "").split())


def _is_remark(line: str, typed: str) -> bool:
    """True for a comment in another language's style, and for a credit such as `Author: Kim`."""
    for mark in _COMMENT_MARKS.split():
        if line.startswith(mark):
            return True
    return typed != line and typed in _CREDITS.split()
