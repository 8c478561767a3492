"""The `key: value` lines and the comments, which levels and skins have in common."""

from plain_text import lines
from snake.files import MAX_BYTES, TOO_BIG, FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Found = dict[str, tuple[str, int]]  # each key's value and line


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
        if key in found:
            raise FileError("{} is given twice, first on line {}", number, key, found[key][1])
        if key and colon:
            found[key] = (value.strip(), number)
        elif _looks_like_key(typed, bool(colon), keys):
            raise FileError(
                "'{}' is no key" if colon else "there is no colon", number, typed[:24], keys
            )
        else:
            yield number, line


def _without_separators(key: str) -> str:
    return "".join(key.replace("_", "").replace("-", "").split())


def _looks_like_key(typed: str, has_colon: bool, keys: "Iterable[str]") -> bool:
    """Tells a mistyped key from a title, such as `Level 1: the garden`."""
    if not typed[:1].isalpha():
        return False
    words = typed.split(None, 3)
    if not has_colon:
        return len(words) <= 3 and any(words[0] in (key, key[:4]) for key in keys)
    return len(words) == 1 or any(key[:4] in typed or key[-5:] in typed for key in keys)
