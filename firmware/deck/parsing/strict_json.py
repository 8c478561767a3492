"""Reads the JSON that deck.json needs: objects, flat lists, strings, integers and the three words.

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

    Tokens = Iterator[tuple[int, str]]  # each with its line; the last is ""

_MAX_DEPTH = const(3)
_MAX_DIGITS = const(8)
_WORDS = {"true": True, "false": False, "null": None}
_PUNCTUATION = "{}[]:,"
_ENDS_A_WORD = _PUNCTUATION + ' \t"#/'


def loads(data: bytes, keys: "Container[str]") -> "dict[str, Any]":
    """One of `keys` above the opening brace is an error. Other text there is a title."""
    tokens = _tokens(data)
    line, token = next(tokens)
    title_line = 0
    while token != "{":
        if not token:
            raise ConfigError("the file must be in braces")
        title_line, word = line, token
        line, token = next(tokens)
        if token == ":" and (word[0] == '"' or word in keys):
            raise ConfigError("line {}: {} must be in braces", title_line, word[:24])
    if title_line == line:
        raise ConfigError("line {}: there is text before the {{", line)
    members = _members(tokens, 1)
    _expect(tokens, ("",), "the end of the file")
    return members


def _members(tokens: "Tokens", depth: int) -> "dict[str, Any]":
    """Reads an object whose opening brace has been read."""
    members: dict[str, Any] = {}
    for line, token in tokens:
        if token == "}":
            break
        key = _string(line, token, 'a "key" in double quotes')
        if key in members:
            raise ConfigError("line {}: {} is given twice", line, key)
        _expect(tokens, (":",), "a colon")
        members[key] = _value(tokens, depth)
        if _expect(tokens, (",", "}"), "a comma or }") == "}":
            break
    return members


def _items(tokens: "Tokens") -> "list[Any]":
    """Reads a list whose opening bracket has been read."""
    items = []
    for line, token in tokens:
        if token == "]":
            break
        items.append(_plain_value(line, token))
        if _expect(tokens, (",", "]"), "a comma or ]") == "]":
            break
    return items


def _value(tokens: "Tokens", depth: int) -> "Any":
    line, token = next(tokens)
    if token == "{" and depth < _MAX_DEPTH:
        return _members(tokens, depth + 1)
    return _items(tokens) if token == "[" else _plain_value(line, token)


def _plain_value(line: int, token: str) -> "Any":
    if token in _WORDS:
        return _WORDS[token]
    number = token[:-2] if token.endswith(".0") else token
    digits = number[1:] if number[:1] == "-" else number
    if digits.isdigit() and len(digits) <= _MAX_DIGITS:
        return int(number)
    return _string(line, token, 'a whole number, "text", true, false, null or {')


def _string(line: int, token: str, expected: str) -> str:
    if len(token) < 2 or token[0] != '"' or token[-1] != '"' or CURLY_QUOTE in token:
        raise _unexpected(line, token, expected)
    return token[1:-1].strip()


def _expect(tokens: "Tokens", allowed: tuple[str, ...], expected: str) -> str:
    line, token = next(tokens)
    if token not in allowed:
        raise _unexpected(line, token, expected)
    return token


def _unexpected(line: int, token: str, expected: str) -> ConfigError:
    found = "a curly quote" if CURLY_QUOTE in token else token[:24] or "the end of the file"
    return ConfigError("line {}: expected {}, but found {}", line, expected, found)


def _tokens(data: bytes) -> "Tokens":
    token_line = 1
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
                token_line = number
                yield number, rest[:end]
            rest = rest[end:].lstrip()
    if comment_line:
        raise ConfigError("line {}: this comment never ends", comment_line)
    yield token_line, ""
