"""Finds a level's picture among titles and comments, and brings its rows to full width."""

from snake.files import FileError
from snake.view import HEIGHT, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    Rows = list[tuple[int, str]]  # each with its line

_SYMBOLS = ". #^>v<"
_SIZE = f"draw {HEIGHT} rows of {WIDTH} cells"


def read_picture(lines: "Iterable[tuple[int, str]]") -> "Rows":
    rows = _gather(lines)
    # Among dots, white space is only layout. Otherwise it is floor, which editors trim.
    dotted = sum(row.count(".") - row.count(" ") // 2 for _, row in rows) > 2 * WIDTH
    if dotted:
        rows = [(line, _without_layout(row)) for line, row in rows if row.strip() not in ("", "#")]
    else:
        while len(rows) > HEIGHT and not rows[-1][1].strip():
            rows.pop()
        while rows and not rows[-1][1]:
            rows.pop()
        rows = [(line, row.rstrip() + " " * (WIDTH - len(row.rstrip()))) for line, row in rows]
    if not rows:
        raise FileError(f"there is no picture; {_SIZE}")
    for line, row in rows:
        stray = row.strip(_SYMBOLS)[:1]
        if stray:
            found = "a tab" if stray == "\t" else f"'{stray}'"
            cure = "draw with . for floor and # for wall, and start a comment with //"
            raise FileError(f"column {row.index(stray) + 1} has {found}; {cure}", line)
        if len(row) != WIDTH:
            raise FileError(f"this row has {len(row)} cells; {_SIZE}", line)
    if len(rows) != HEIGHT:
        cure = _SIZE if dotted else _SIZE + ", and put a . in each empty row"
        cause = f"the picture from here to line {rows[-1][0]} has {len(rows)} rows"
        raise FileError(f"{cause}; {cure}", rows[0][0])
    return rows


def _gather(lines: "Iterable[tuple[int, str]]") -> "Rows":
    rows: Rows = []
    for line, text in lines:
        row = text.lower()
        bare = row.strip()
        if _is_prose(bare):
            if rows and bare[0] != "#" and any(other.strip() != "#" for _, other in rows):
                raise FileError("this is no key and no row; if a comment, start it with //", line)
        elif len(rows) < 4 * HEIGHT:
            if rows or bare or len(row) == WIDTH:
                rows.append((line, row))
        elif bare:
            raise FileError(f"the picture has too many rows; {_SIZE}", line)
    return rows


def _is_prose(text: str) -> bool:
    """Words, or a rule under them. One kind of stray symbol is taken for a slip in a row."""
    if text and not text.strip("=-*"):
        return True
    strays = {symbol for symbol in text if symbol not in _SYMBOLS}
    return len(strays) > 1 and text.count(".") < WIDTH // 2


def _without_layout(row: str) -> str:
    cells = row.replace(" ", "").replace("\t", "")
    if len(cells) == WIDTH:
        return cells
    return row if len(row) == WIDTH else row.strip()
