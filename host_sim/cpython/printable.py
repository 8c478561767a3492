"""Makes text from a file, or a file's name, safe to show on any terminal."""

import re

# Control characters bar tab and line ends, marks that reverse the text, and undecodable bytes.
_UNSAFE = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\udc80-\udcff]")
# A progress line starts or ends with a carriage return. Any other would hide what came before it.
_INNER_RETURN = re.compile(r"(?<=.)\r(?=[^\r\n])")


def printable(text: str, encoding: str) -> str:
    """Spells out, as Python would, what a terminal would obey or `encoding` lacks."""
    text = _INNER_RETURN.sub(r"\\r", _UNSAFE.sub(_spelt_out, text))
    return encodable(text, encoding)


def encodable(text: str, encoding: str) -> str:
    return text.encode(encoding, "backslashreplace").decode(encoding)


def _spelt_out(match: re.Match[str]) -> str:
    code = ord(match[0])
    if code >= 0xDC80:  # how Python holds a byte of a name that it could not decode
        code -= 0xDC00
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"
