"""The `key: value` lines and the comments, which levels and skins have in common."""

from plain_text import lines, nearest
from snake.files import MAX_BYTES, TOO_BIG, FileError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    Found = dict[str, tuple[str, int]]  # each key's value and line


def sift(data: bytes, keys: "Iterable[str]", found: "Found") -> "Iterator[tuple[int, str]]":
    """Puts the keys in `found`, and yields every other line that is no comment, with its number."""
    if len(data) > MAX_BYTES:
        raise FileError(TOO_BIG)
    spellings = {_squeezed(key): key for key in keys}
    for number, whole in enumerate(lines(data), 1):
        line = whole.split("//", 1)[0]
        if line != whole and not line.strip():
            continue
        parts = line.split(":" if ":" in line else "=", 1)
        typed = parts[0].strip().lower()
        key = spellings.get(_squeezed(typed))
        if key in found:
            raise FileError(
                f"{key} is given twice, first on line {found[key][1]}; keep one", number
            )
        if key and len(parts) == 2:
            found[key] = (parts[1].strip(), number)
        elif _is_meant_as_key(typed, len(parts) == 2, keys):
            cause = f"'{typed[:24]}' is no key" if len(parts) == 2 else "there is no colon"
            cure = f"did you mean '{nearest(typed, keys)}:'? If it is a comment, start it with //"
            raise FileError(f"{cause}; {cure}", number)
        else:
            yield number, line


def _squeezed(key: str) -> str:
    return "".join(key.replace("_", "").replace("-", "").split())


def _is_meant_as_key(typed: str, has_colon: bool, keys: "Iterable[str]") -> bool:
    """As opposed to a title, such as `Level 1: the garden`."""
    if not typed[:1].isalpha():
        return False
    words = typed.split(None, 3)
    if not has_colon:
        return len(words) <= 3 and any(words[0] in (key, key[:4]) for key in keys)
    return len(words) == 1 or any(key[:4] in typed or key[-5:] in typed for key in keys)
