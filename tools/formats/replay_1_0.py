"""Tells which levels and skins release 1.0.0 skipped, so that its recordings skip them too.

Today's readers accept more, such as a title under the picture. Only the rules that have been
relaxed are here, and they must never change.
"""

from tools import firmware

_WIDTH, _HEIGHT = 32, 16
_SYMBOLS = ". #^>v<"
_LEVEL_KEYS = ("name", "target", "edges")
_SKIN_KEYS = (
    *("head", "head 2", "food", "body", "body 2", "wall"),
    *("head sprite", "body sprite", "food sprite"),
)


def was_skipped(path: str, data: bytes) -> bool:
    """`path` is from the board's root. A file that is still refused may give either answer."""
    folder = path.partition("/")[0]
    if folder == "saves" or not path.lower().endswith(".txt"):
        return False
    keys = _LEVEL_KEYS if folder == "levels" else _SKIN_KEYS
    spellings = {_without_separators(key) for key in keys}
    values: dict[str, str] = {}
    others = []
    for whole in firmware.load("plain_text").lines(data):
        line = whole.partition("//")[0]
        if line != whole and not line.strip():
            continue
        typed, colon, value = line.partition(":" if ":" in line else "=")
        typed = typed.strip().lower()
        key = _without_separators(typed)
        if key in values:
            return True
        if key in spellings and colon:
            values[key] = value
        elif _looked_like_key(typed, bool(colon), keys):
            return True
        elif folder == "levels":
            others.append(line.lower())
        elif values and line.strip()[:1] not in ("", "#"):
            return True
    if folder == "levels":
        return not _had_picture(others)
    return any(value.partition("#")[0].upper().strip('.RGAX \t,"') for value in values.values())


def _without_separators(key: str) -> str:
    return "".join(key.replace("_", "").replace("-", "").split())


def _looked_like_key(typed: str, has_colon: bool, keys: tuple[str, ...]) -> bool:
    if not typed[:1].isalpha():
        return False
    words = typed.split()
    if not has_colon:
        return len(words) <= 3 and any(words[0] in (key, key[:4]) for key in keys)
    return len(words) == 1 or any(key[:4] in typed or key[-5:] in typed for key in keys)


def _had_picture(lines: list[str]) -> bool:
    rows: list[str] = []
    for line in lines:
        if not _was_prose(line.strip()):
            if rows or line.strip() or len(line) == _WIDTH:
                rows.append(line)
        elif line.strip()[0] != "#" and any(row.strip() != "#" for row in rows):
            return False
    if sum(row.count(".") - row.count(" ") // 2 for row in rows) > 2 * _WIDTH:  # a dotted floor
        rows = [_without_layout(row) for row in rows if row.strip() not in ("", "#")]
    else:
        while rows and not (rows[-1].strip() if len(rows) > _HEIGHT else rows[-1]):
            rows.pop()
        rows = [row.rstrip().ljust(_WIDTH) for row in rows]
    valid = all(len(row) == _WIDTH and not row.strip(_SYMBOLS) for row in rows)
    return valid and len(rows) == _HEIGHT


def _was_prose(text: str) -> bool:
    is_underline = bool(text) and not text.strip("=-*")
    return is_underline or (len(set(text) - set(_SYMBOLS)) > 1 and text.count(".") < _WIDTH // 2)


def _without_layout(row: str) -> str:
    cells = row.replace(" ", "").replace("\t", "")
    return next((text for text in (cells, row) if len(text) == _WIDTH), row.strip())
