"""Quotes the file names in a make variable, such as FILES="maze (1).txt", for the shell.

A space may part two names or belong to one, so the longest stretch that names something on disk is
taken for one name. The rest is left to the shell, with its quotes, wildcards and redirections.
"""

import os
import re
import shlex
import sys

_OPTION = re.compile(r"\s*(--[\w-]+=)?")
_NAME_END = re.compile(r"(?<=/)|(?<=\S)(?=\s|$)")
# What the shell reads as one: an escape, a quotation, a command's output, or else a character.
_PIECE = re.compile(r"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|`[^`]*`|\$\([^)]*\)|\S""")
_SYNTAX_ERRORS = ("(", ")", "'", '"', "`")


def quote_names(text: str) -> str:
    quoted = ""
    while text.strip():
        lead = _OPTION.match(text)
        assert lead
        name = _longest_name(text[lead.end() :])
        quoted += lead[0] + (shlex.quote(os.path.expanduser(name)) if name else "")
        text = text[lead.end() + len(name) :]
        while piece := _PIECE.match(text):
            quoted += f"\\{piece[0]}" if piece[0] in _SYNTAX_ERRORS else piece[0]
            text = text[piece.end() :]
    return quoted


def _longest_name(text: str) -> str:
    """The file or folder that the text starts with, or ""."""
    starts = [text[: end.start()] for end in _NAME_END.finditer(text)]
    return next((name for name in reversed(starts) if os.path.exists(os.path.expanduser(name))), "")


if __name__ == "__main__":
    sys.stdout.buffer.write(os.fsencode(quote_names(sys.argv[1])))
