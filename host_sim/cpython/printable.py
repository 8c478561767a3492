"""Makes text from a file, or a file's name, safe to show on any terminal."""

import re

_UNSAFE = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]"  # control characters, except tab and line ends
    r"|[\u202a-\u202e\u2066-\u2069]"  # marks that reverse the text
    r"|(?<=.)\r(?=[^\r\n])"  # a carriage return inside a line, which would hide its start
)


def printable(text: str, encoding: str) -> str:
    """Escapes, as Python would, what a terminal would obey or `encoding` lacks."""
    text = _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)
    return text.encode(encoding, "backslashreplace").decode(encoding)
