"""Decodes a text file, however an editor saved it.

The result is ASCII, except for CURLY_QUOTE. The panel's font has nothing else, and MicroPython's
lower() and strip() handle only ASCII.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

CURLY_QUOTE = "\u201c"
_UNACCENTED = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUY?saaaaaaaceeeeiiiidnooooo?ouuuuy?y"  # from U+00C0
# What word processors put in place of what was typed, in Unicode and in Windows-1252.
_TYPED_AS = (
    ("", (0xFEFF, 0x200B, 0x1A)),
    (" ", (0xA0, 0x202F, 0x3000)),
    ("...", (0x2026, 0x85)),
    ("-", (0x2013, 0x2014, 0x2212, 0x96, 0x97)),
    ("'", (0x2018, 0x2019, 0x91, 0x92)),
    (CURLY_QUOTE, (0x201C, 0x201D, 0x201E, 0x84, 0x93, 0x94)),
)


def lines(data: bytes) -> "Iterator[str]":
    """Reads UTF-8, UTF-16 or Windows-1252, with any line ends. It never fails."""
    line = bytearray()
    last = 0
    for code in characters(data):
        if 32 <= code < 127 or code == 9:
            line.append(code)
        elif code != 10 and code != 13:
            line.extend(_plain(code).encode())
        elif code == 13 or last != 13:
            yield line.decode()
            line = bytearray()
        last = code
    yield line.decode()


def characters(data: bytes) -> "Iterator[int]":
    """The code of each character, as it was typed."""
    # Most characters are ASCII, so UTF-16 has zeros in its high bytes, with or without a BOM.
    zeros = [0, 0]
    for at in range(len(data)):
        if not data[at]:
            zeros[at & 1] += 1
    if data[:2] in (b"\xff\xfe", b"\xfe\xff") or abs(zeros[0] - zeros[1]) > len(data) // 4:
        high = int(zeros[1] > zeros[0])
        for at in range(0, len(data) - 1, 2):
            yield data[at + high] << 8 | data[at + 1 - high]
        return
    at = 0
    while at < len(data):
        code = data[at]
        at += 1
        if 0xC2 <= code <= 0xF4:
            more = 1 + (code >= 0xE0) + (code >= 0xF0)
            tail = [byte & 63 for byte in data[at : at + more] if byte >> 6 == 2]
            if len(tail) == more:  # UTF-8; otherwise the byte stands for itself
                at += more
                code &= 63 >> more
                for bits in tail:
                    code = code << 6 | bits
        yield code


def _plain(code: int) -> str:
    for typed, codes in _TYPED_AS:
        if code in codes:
            return typed
    if 0x300 <= code < 0x370:  # an accent that is stored apart from its letter
        return ""
    return _UNACCENTED[code - 0xC0] if 0xC0 <= code <= 0xFF else "?"
