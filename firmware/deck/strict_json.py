"""Reads the JSON that deck.json needs: objects, plain strings, whole numbers and the three words.

MicroPython's `json` lets many mistakes through and names no line for the rest. This reader gives
the same verdict on the board and on a PC. It forgives what is clear: comments, a title, a last
comma, letter case, and spaces inside quotes.
"""

from micropython import const

from plain_text import CURLY_QUOTE, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator
    from typing import Any

_DEEPEST = const(3)
_LONGEST_NUMBER = const(8)
_WORDS = {"true": True, "false": False, "null": None}
_PUNCTUATION = "{}[]:,"
_ENDS_A_WORD = _PUNCTUATION + ' \t"#/'


class JsonError(ValueError):
    pass


def loads(data: bytes, keys: "Container[str]") -> "Any":
    """`keys` tell a setting that strayed above the opening brace from a title."""
    reader = _Reader(data)
    reader.skip_title(keys)
    value = reader.value(0)
    if reader.token:
        raise reader.expected("the end of the file")
    return value


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._tokens = _tokens(data)
        self._line = 1
        self.token = ""
        self._take()

    def expected(self, what: str) -> JsonError:
        found = self.token[:24] or "the end of the file"
        if CURLY_QUOTE in self.token:
            found = 'a curly quote; type a straight " in a plain text editor'
        return JsonError(f"line {self._line}: expected {what}, but found {found}")

    def skip_title(self, keys: "Container[str]") -> None:
        title_line = 0
        while self.token != "{":
            title_line, word = self._line, self._take()
            if not word:
                raise JsonError('the file must be in braces, as {"board": ...}')
            if self.token == ":" and (word[0] == '"' or word in keys):
                raise JsonError(f"line {title_line}: {word[:24]} must be in braces; put a {{ above")
        if title_line == self._line:
            raise JsonError(f"line {title_line}: there is text before the {{; remove it")

    def value(self, depth: int) -> "Any":
        token = self.token
        if token == "{" and depth < _DEEPEST:
            return self._object(depth)
        if token in _WORDS:
            return _WORDS[self._take()]
        number = token[:-2] if token.endswith(".0") else token
        digits = number[1:] if number[:1] == "-" else number
        if 0 < len(digits) <= _LONGEST_NUMBER and not digits.strip("0123456789"):
            self._take()
            return int(number)
        return self._string('a whole number, "text", true, false, null or {')

    def _object(self, depth: int) -> "dict[str, Any]":
        members: dict[str, Any] = {}
        self._take()
        while self.token != "}":
            line = self._line
            key = self._string('a "key" in double quotes')
            if key in members:
                raise JsonError(f"line {line}: {key} is given twice; keep one")
            if self.token != ":":
                raise self.expected("a colon")
            self._take()
            members[key] = self.value(depth + 1)
            if self.token == ",":
                self._take()
            elif self.token != "}":
                raise self.expected("a comma or }")
        self._take()
        return members

    def _string(self, otherwise: str) -> str:
        if (
            len(self.token) < 2
            or self.token[0] != '"'
            or self.token[-1] != '"'
            or CURLY_QUOTE in self.token
        ):
            raise self.expected(otherwise)
        return self._take()[1:-1].strip()

    def _take(self) -> str:
        taken = self.token
        try:
            self._line, self.token = next(self._tokens)
        except StopIteration:
            self.token = ""
        return taken


def _tokens(data: bytes) -> "Iterator[tuple[int, str]]":
    comment_line = 0  # where a /* was opened
    for number, line in enumerate(lines(data), 1):
        rest = line.lower().strip()
        while rest:
            end = 1
            if comment_line:
                if "*/" not in rest:
                    break
                comment_line, end = 0, rest.index("*/") + 2
            elif rest[0] == "#" or rest[:2] == "//" or rest[:3] == "```":
                break  # a comment, or a code fence that was copied from a web page
            elif rest[:2] == "/*":
                comment_line, end = number, 2
            else:
                if rest[0] == '"':
                    end = rest.find('"', 1) + 1 or len(rest)
                elif rest[0] not in _PUNCTUATION:
                    end += _word_length(rest[1:])
                yield number, rest[:end]
            rest = rest[end:].lstrip()
    if comment_line:
        raise JsonError(f"line {comment_line}: this comment never ends; close it with */")


def _word_length(text: str) -> int:
    for at, symbol in enumerate(text):
        if symbol in _ENDS_A_WORD:
            return at
    return len(text)
