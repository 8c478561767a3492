"""A user's game as it lies on the PC: a .py file, or a folder with a main.py."""

import ast
import codecs
import os
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tools import firmware
from tools.common.errors import UserError, cause_and_cure
from tools.formats import backup_folder

MAX_SOURCE_BYTES = 32 * 1024  # The board compiles a file in its heap, at each start.
MAX_GAME_BYTES = 256 * 1024
MAX_BYTES = MAX_SOURCE_BYTES
_LEFT_OUT = (".*", "__pycache__", "test_*.py", "*~", "Thumbs.db", backup_folder.FOLDER)


@dataclass(frozen=True)
class Game:
    name: str  # what the deck and the game's save know it by
    source: Path  # the file or the folder
    files: dict[str, bytes]  # by path in /games: "pong.py", or "pong/main.py" and the others

    @property
    def is_folder(self) -> bool:
        return f"{self.name}/main.py" in self.files

    @property
    def board_path(self) -> str:
        """What deck.loader.Game takes."""
        return f"/games/{self.name}" if self.is_folder else f"/games/{self.name}.py"


def is_game_folder(path: Path) -> bool:
    return (path / "main.py").is_file()


def read_game(path: Path) -> Game:
    """From a file, a folder or FOLDER/main.py. It checks the sizes, but not the code."""
    try:
        if path.name == "main.py" and path.is_file():
            path = path.parent
        if path.is_dir():
            return _read_folder(path)
        name = _name_from(path.stem)
        return Game(name, path, {f"{name}.py": _read_source(path)})
    except OSError as error:
        raise UserError(f"Cannot read {error.filename or path}: {cause_and_cure(error)}") from error


def files_of(folder: Path) -> Iterator[Path]:
    """Those in a game's folder that belong to the game."""
    for entry in sorted(folder.iterdir()):
        if any(entry.match(pattern) for pattern in _LEFT_OUT):
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink() and not (entry / "pyvenv.cfg").exists():
            yield from files_of(entry)


def _read_folder(folder: Path) -> Game:
    if not is_game_folder(folder):
        raise UserError(f"{folder} has no main.py, so it is no game. Name a game's file or folder.")
    full_path = Path(os.path.abspath(folder))  # "." has no name
    name = _name_from(full_path.name)
    if name.endswith((".old", ".py")):
        raise UserError(f"{full_path}: a game's folder cannot end in .old or .py. Rename it.")
    files, size = {}, 0
    for file in files_of(folder):
        size += file.stat().st_size
        if size > MAX_GAME_BYTES:
            raise UserError(
                f"{file} takes the game {name} over {MAX_GAME_BYTES // 1024} KB, the most for a "
                f"game. All that lies beside a main.py counts: move out of {full_path} what the "
                "game does not need."
            )
        data = _read_source(file) if file.suffix == ".py" else file.read_bytes()
        files[f"{name}/{file.relative_to(folder).as_posix()}"] = data
    return Game(name, folder, files)


def _name_from(stem: str) -> str:
    return stem.lower().lstrip(".") or "game"  # The deck skips hidden entries.


def _read_source(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_SOURCE_BYTES + 1)
    if len(data) > MAX_SOURCE_BYTES:
        raise UserError(
            f"{path}: is over {MAX_SOURCE_BYTES // 1024} KB, the most for a source file; shorten "
            "it, or split it into modules, in a folder with a main.py."
        )
    return data.removeprefix(codecs.BOM_UTF8)  # MicroPython takes a BOM for a name.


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
