"""Finds a level's picture among titles and comments, and brings its rows to full width."""

from snake.files import FileError
from snake.rules.modes import Mode

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Rows = list[tuple[int, str]]  # each with its line

_SYMBOLS = ". #^>v<"


def read_picture(lines: "Iterable[tuple[int, str]]") -> "Rows":
    rows = _collect_rows(lines)
    # If the floor is drawn with dots, spaces are only layout. If not, they are the floor, and an
    # editor may have trimmed them from the ends of the rows.
    dotted = sum(row.count(".") - row.count(" ") // 2 for _, row in rows) > 2 * Mode.width
    if dotted:
        rows = [(line, _without_layout(row)) for line, row in rows if row.strip() not in ("", "#")]
        if len(rows) > Mode.height:  # lines of # may frame a comment
            rows = [pair for pair in rows if pair[1].strip("#") or len(pair[1]) == Mode.width]
    else:
        while len(rows) > Mode.height and not rows[-1][1].strip():
            rows.pop()
        while rows and not rows[-1][1]:
            rows.pop()
        for at, (line, row) in enumerate(rows):
            rows[at] = line, row.rstrip() + " " * (Mode.width - len(row.rstrip()))
    if not rows:
        raise FileError("there is no picture")
    for line, row in rows:
        stray = row.strip(_SYMBOLS)[:1]
        if stray:
            found = "a tab" if stray == "\t" else f"'{stray}'"
            raise FileError("column {} has {}", line, row.index(stray) + 1, found)
        if len(row) != Mode.width:
            raise FileError("this row has {} cells", line, len(row))
    if len(rows) != Mode.height:
        first, last = rows[0][0], rows[-1][0]
        raise FileError("the picture to line {} has {} rows", first, last, len(rows), dotted)
    return rows


def _collect_rows(lines: "Iterable[tuple[int, str]]") -> "Rows":
    rows: Rows = []
    for line, text in lines:
        row = text.lower()
        bare = row.strip()
        if _is_prose(bare):
            # Words may stand above the picture and below it, but not within it.
            below = len(rows) >= Mode.height
            if bare[0] != "#" and not below and any(other.strip("# ") for _, other in rows):
                raise FileError("this is no key and no row", line)
        elif len(rows) < 4 * Mode.height:
            if rows or bare or len(row) == Mode.width:
                rows.append((line, row))
        elif bare:
            raise FileError("the picture has too many rows", line)
    return rows


def _is_prose(text: str) -> bool:
    """True for a title or its underline. A row with one kind of wrong symbol is still a row."""
    if text and not text.strip("=-*"):
        return True
    rest = text.strip(_SYMBOLS)
    if text.count(".") >= Mode.width // 2 or not rest.strip(_SYMBOLS + "\t"):
        return False
    if rest.strip(_SYMBOLS + rest[0]):
        return True
    # One kind is also all that `# 1` has, or a title in another alphabet, which arrives as ???.
    if rest[0] == "?" and rest[1:2] == "?" and text.rstrip(".").count(".") < 4:
        return True
    return text.count(" ") + text.count("#") + text.count(".") < 8


def _without_layout(row: str) -> str:
    cells = row.replace(" ", "").replace("\t", "")
    if len(cells) == Mode.width:
        return cells
    return row if len(row) == Mode.width else row.strip()
