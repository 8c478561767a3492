"""Reads JSON as people type it: tidies the text, and leaves the rest to `json`.

It may have comments, a title, trailing commas, any letter case, and spaces inside quotes.
"""

import json

from deck.boards import ConfigError
from plain_text import CURLY_QUOTE, lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterator
    from typing import Any

    Tokens = Iterator[tuple[int, str]]  # each with its line

_PUNCTUATION = "{}[]:,"
_ENDS_A_WORD = _PUNCTUATION + ' \t"#/'


def loads(data: bytes, keys: "Container[str]") -> "dict[str, Any]":
    """One of `keys` above the opening brace is an error. Other text there is a title."""
    text = _tidy_text(data, keys)
    try:
        value: dict[str, Any] = json.loads(text)
        # MicroPython overlooks a missing comma or a stray word, and both Pythons a key that is
        # given twice. Each of those shows when the value is written out again.
        if _sorted_words(json.dumps(value)) == _sorted_words(text):
            return value
    except (ValueError, RuntimeError):  # the second is for nesting that is too deep
        pass
    raise ConfigError("it is not valid JSON", text)


def _sorted_words(text: str) -> list[str]:
    """They are sorted because MicroPython's dicts keep no order."""
    for mark in _PUNCTUATION:
        text = text.replace(mark, " " + mark + " ")
    return sorted(text.split())


def _tidy_text(data: bytes, keys: "Container[str]") -> str:
    """Each token stays on its line, so that the PC can say where a mistake is."""
    tokens = _tokens(data)
    last_line = _skip_title(tokens, keys)
    text = "\n" * (last_line - 1) + "{"
    for line, token in tokens:
        if CURLY_QUOTE in token:
            raise ConfigError("line {}: there is a curly quote", line)
        if token in ("}", "]") and text.endswith(","):
            text = text[:-1]
        text += "\n" * (line - last_line) + " " + _tidy_token(token)
        last_line = line
    return text


def _skip_title(tokens: "Tokens", keys: "Container[str]") -> int:
    """Reads up to the opening brace, and returns its line."""
    last_line, last = 0, ""
    for line, token in tokens:
        if token == "{":
            if line == last_line:
                raise ConfigError("line {}: there is text before the {{", line)
            return line
        if token == ":" and (last.startswith('"') or last in keys):
            raise ConfigError("line {}: {} must be in braces", last_line, last[:24])
        last_line, last = line, token
    raise ConfigError("the file must be in braces")


def _tidy_token(token: str) -> str:
    if len(token) > 1 and token[0] == '"' and token[-1] == '"':
        return json.dumps(token[1:-1].strip())
    number = token[:-2] if token.endswith(".0") else token
    if number.isdigit() or (number[:1] == "-" and number[1:].isdigit()):
        return str(int(number))  # 05 and 5.0 are 5
    return token


def _tokens(data: bytes) -> "Tokens":
    """The words, strings and punctuation outside comments, in small letters."""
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
