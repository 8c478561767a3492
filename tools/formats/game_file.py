"""Judges a game for /games from its source, without running it."""

import ast
import re
import symtable
import warnings

from tools import firmware

MAX_BYTES = 16_384  # The board compiles it at each start, in the heap that Snake leaves.


def fault(source: bytes) -> str | None:
    """Why the deck's list could not start it, and the cure."""
    if b"\0" in source:
        return "is not saved as UTF-8. Save it so"
    if refusal := compiler_refusal(source):
        return refusal
    text = source.decode(errors="replace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about CPython.
            tree, names = ast.parse(text), symtable.symtable(text, "game", "exec")
    except SyntaxError as error:
        return f"line {error.lineno}: SyntaxError: {error.msg}"
    except RecursionError:
        return "has an expression that is too long to check. Split it over several statements"
    if line := _line_that_opens_deck(tree):
        return (
            f"line {line}: it opens its own Deck, and a game is given one. Take that out, and move "
            "the body of its loop into `def update(deck):`"
        )
    if not any(name.get_name() == "update" and name.is_local() for name in names.get_symbols()):
        return "defines no update(deck), so it is no game. Draw each frame in `def update(deck):`"
    return None


def compiler_refusal(source: bytes) -> str | None:
    """What mpy-cross has against it, if that is installed."""
    try:
        if firmware.HAS_COMPILER:
            firmware.compile_source(source, "-march=xtensawin")
    except firmware.CompileError as error:
        place_and_cause = re.findall(r"line \d+", str(error))[-1:] + str(error).splitlines()[-1:]
        return ": ".join(place_and_cause) + ". MicroPython cannot compile that; rewrite it"
    return None


def _line_that_opens_deck(tree: ast.Module) -> int | None:
    classes = {"deck.Deck"}  # A card game may have a Deck class of its own.
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "deck":
            classes |= {name.asname or "Deck" for name in node.names if name.name in ("Deck", "*")}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return next((call.lineno for call in calls if ast.unparse(call.func) in classes), None)
