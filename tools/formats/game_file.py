"""Judges a game for /games from its source, without running it."""

import ast
import re
import subprocess
import symtable
import tempfile
import warnings
from importlib.util import find_spec
from pathlib import Path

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
    if not find_spec("mpy_cross"):
        return None
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        arguments = ("-march=xtensawin", "-o", str(Path(folder, "game.mpy")), "-")
        compiler = mpy_cross.run(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        complaint = compiler.communicate(source)[1].decode(errors="replace")
    if not compiler.returncode:
        return None
    place_and_cause = re.findall(r"line \d+", complaint)[-1:] + complaint.splitlines()[-1:]
    return ": ".join(place_and_cause) + ". MicroPython cannot compile that; rewrite it"


def _line_that_opens_deck(tree: ast.Module) -> int | None:
    classes = {"deck.Deck"}  # A card game may have a Deck class of its own.
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.module == "deck":
            classes |= {name.asname or "Deck" for name in node.names if name.name in ("Deck", "*")}
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    return next((call.lineno for call in calls if ast.unparse(call.func) in classes), None)
