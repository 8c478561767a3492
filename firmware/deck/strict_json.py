"""Reads the JSON that deck.json needs: objects, plain strings, whole numbers and the three words.

MicroPython's `json` lets many mistakes through and names no line for the rest. This reader gives
the same verdict on the board and on a PC.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEEPEST = const(3)
_LONGEST_NUMBER = const(8)
_WORDS = {"true": True, "false": False, "null": None}
_PUNCTUATION = "{}[]:,"


class JsonError(ValueError):
    pass


def loads(text: str) -> "Any":
    reader = _Reader(text)
    value = reader.value(0)
    if reader.token:
        raise reader.expected("the end of the file")
    return value


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = [
            (number, token)
            for number, line in enumerate(text.split("\n"), 1)
            for token in _split(line)
        ]
        self._tokens.reverse()
        self._line = 1
        self.token = ""
        self._take()

    def expected(self, what: str) -> JsonError:
        found = self.token[:24] or "the end of the file"
        return JsonError(f"line {self._line}: expected {what}, but found {found}")

    def value(self, depth: int) -> "Any":
        token = self.token
        if token == "{" and depth < _DEEPEST:
            return self._object(depth)
        if token in _WORDS:
            return _WORDS[self._take()]
        digits = token[1:] if token[:1] == "-" else token
        if 0 < len(digits) <= _LONGEST_NUMBER and not digits.strip("0123456789"):
            return int(self._take())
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
        if len(self.token) < 2 or self.token[0] != '"' or self.token[-1] != '"':
            raise self.expected(otherwise)
        return self._take()[1:-1]

    def _take(self) -> str:
        taken = self.token
        self._line, self.token = self._tokens.pop() if self._tokens else (self._line, "")
        return taken


def _split(line: str) -> list[str]:
    tokens = []
    parts = line.split('"')
    for index, part in enumerate(parts):
        if index % 2:
            tokens.append('"' + part + ('"' if index + 1 < len(parts) else ""))
        else:
            for mark in _PUNCTUATION:
                part = part.replace(mark, f" {mark} ")
            tokens += part.split()
    return tokens
