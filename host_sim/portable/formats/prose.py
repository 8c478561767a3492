"""What people put in a file besides its data: comments, titles, and a word processor's markup."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

    Load = Callable[[str], Any]  # imports a firmware module

_LONGEST_SHOWN = 200
# What Windows-1252 has from 0x80 to 0x9F. MicroPython has no codec for it.
_WINDOWS_1252 = (
    "\u20ac?\u201a\u0192\u201e\u2026\u2020\u2021\u02c6\u2030\u0160\u2039\u0152?\u017d?"
    "?\u2018\u2019\u201c\u201d\u2022\u2013\u2014\u02dc\u2122\u0161\u203a\u0153?\u017e\u0178"
)
_FORMATS = (
    (b"{\\rtf", "rich text (RTF)"),
    (b"pk\3\4", "a document or an archive (.docx, .odt, .pages, .xlsx or .zip)"),
    (b"\xd0\xcf\x11\xe0", "an Office document"),
    (b"%pdf-", "a PDF"),
    (b"<!doctype", "a web page (HTML)"),
    (b"<html", "a web page (HTML)"),
    (b"<meta", "a web page (HTML)"),
    (b"<?xml", "XML"),
    (b"\x89png", "an image"),
)


def other_format(data: bytes) -> str:
    """What is wrong and what to do if this is not plain text, or else ""."""
    start = data[:256].replace(b"\0", b"").lower().lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    for signature, name in _FORMATS:
        if start.startswith(signature):
            return f"it is {name}; save it as plain text (in TextEdit: Format, Make Plain Text)"
    return ""


def is_comment(line: str) -> bool:
    """True for a whole line that is marked as one, and for a rule such as -----."""
    line = line.strip()
    if not line.strip("=-*_~ "):
        return True
    for opening, closing in (("/*", "*/"), ("<!--", "-->")):
        if line.startswith(opening):
            return closing in line and line.index(closing) + len(closing) == len(line)
    return line[0] in "#;%" or line[:2] in ("//", "--")


def typed_lines(load: "Load", data: bytes) -> "Iterator[str]":
    """The start of each line in its own alphabet, for showing. The firmware keeps only ASCII."""
    line: list[str] = []
    last = 0
    for code in load("plain_text").characters(data):
        if code == 13 or (code == 10 and last != 13):
            yield "".join(line).strip()
            line = []
        elif code not in (10, 0xFEFF) and len(line) < _LONGEST_SHOWN:
            printable = 32 <= code < 127 or 0xA0 <= code < 0xD800 or 0xE000 <= code < 0x110000
            if printable:
                line.append(chr(code))
            elif 0x80 <= code < 0xA0:
                line.append(_WINDOWS_1252[code - 0x80])
            else:
                line.append(" " if code == 9 else "?")
        last = code
    yield "".join(line).strip()
