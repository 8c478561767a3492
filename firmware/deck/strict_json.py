"""Reads the JSON that deck.json needs: objects, plain strings, integers, true, false and null.

MicroPython's `json` lets many mistakes through and names no line for the rest. This reader gives
the same verdict on the board and on a PC. It accepts comments, a title, a trailing
comma, any letter case, and spaces inside quotes.
"""

from micropython import const

from deck.boards import ConfigError
from plain_text import CURLY_QUOTE, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator
    from typing import Any

_MAX_DEPTH = const(3)
_MAX_DIGITS = const(8)
_WORDS = {"true": True, "false": False, "null": None}
_PUNCTUATION = "{}[]:,"
_ENDS_A_WORD = _PUNCTUATION + ' \t"#/'


def loads(data: bytes, keys: "Container[str]") -> "dict[str, Any]":
    """One of `keys` above the opening brace is an error. Other text there is a title."""
    reader = _Reader(data)
    reader.skip_title(keys)
    members = reader.members(0)
    if reader.token:
        raise reader.expected("the end of the file")
    return members


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._tokens = _tokens(data)
        self._line = 1
        self.token = ""
        self._take()

    def expected(self, what: str) -> ConfigError:
        found = self.token[:24] or "the end of the file"
        if CURLY_QUOTE in self.token:
            found = "a curly quote"
        return ConfigError("line {}: expected {}, but found {}", self._line, what, found)

    def skip_title(self, keys: "Container[str]") -> None:
        title_line = 0
        while self.token != "{":
            title_line, word = self._line, self._take()
            if not word:
                raise ConfigError("the file must be in braces")
            if self.token == ":" and (word[0] == '"' or word in keys):
                raise ConfigError("line {}: {} must be in braces", title_line, word[:24])
        if title_line == self._line:
            raise ConfigError("line {}: there is text before the {{", title_line)

    def value(self, depth: int) -> "Any":
        token = self.token
        if token == "{" and depth < _MAX_DEPTH:
            return self.members(depth)
        if token in _WORDS:
            return _WORDS[self._take()]
        number = token[:-2] if token.endswith(".0") else token
        digits = number[1:] if number[:1] == "-" else number
        if 0 < len(digits) <= _MAX_DIGITS and not digits.strip("0123456789"):
            self._take()
            return int(number)
        return self._string('a whole number, "text", true, false, null or {')

    def members(self, depth: int) -> "dict[str, Any]":
        members: dict[str, Any] = {}
        self._take()
        while self.token != "}":
            line = self._line
            key = self._string('a "key" in double quotes')
            if key in members:
                raise ConfigError("line {}: {} is given twice", line, key)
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

    def _string(self, expected: str) -> str:
        token = self.token
        if len(token) < 2 or token[0] != '"' or token[-1] != '"' or CURLY_QUOTE in token:
            raise self.expected(expected)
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
                    for symbol in rest[1:]:
                        if symbol in _ENDS_A_WORD:
                            break
                        end += 1
                yield number, rest[:end]
            rest = rest[end:].lstrip()
    if comment_line:
        raise ConfigError("line {}: this comment never ends", comment_line)
