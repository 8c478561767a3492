"""A user's game as it lies on the PC: a .py file, or a folder with a main.py."""

import ast
import codecs
import os
import re
import symtable
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from pathlib import Path
from typing import ClassVar

from tools import firmware
from tools.bots.source import is_bot
from tools.common.errors import UserError, cause_and_advice
from tools.formats import backup_folder

MAX_SOURCE_BYTES = 32 * 1024  # The board compiles a file in its heap, at each start.
MAX_GAME_BYTES = 256 * 1024
_LEFT_OUT = (".*", "__pycache__", "test_*.py", "*~", "Thumbs.db", backup_folder.FOLDER)
_ON_EVERY_BOARD = {"deck", "snake", "framebuf", "machine", "micropython"}
_SIGN_OF_A_GAME = re.compile(
    rb"(?m)^(def update\b|update =|from .* import .*\bupdate\b|(from|import) deck\b)"
)
_NOT_UTF8 = "is not saved as UTF-8. Save it so"
_NO_UPDATE = (
    "defines no update(deck) and opens no Deck(), so it is no game. Draw each frame in "
    "`def update(deck):`"
)


@dataclass(frozen=True)
class Game:
    kind: ClassVar[str] = "game"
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
    return (path / "main.py").is_file() and not backup_folder.is_backup(path)


def main_file(path: Path) -> Path:
    return path / "main.py" if path.is_dir() else path


def is_meant_as_bot(path: Path) -> bool:
    """Even a bad one. A game may have a move() of its own."""
    file = main_file(path)
    try:
        with file.open("rb") as stream:
            source = stream.read(MAX_GAME_BYTES).removeprefix(codecs.BOM_UTF8)
    except OSError:
        return False
    if _SIGN_OF_A_GAME.search(source):
        return False
    return bool(re.search(rb"(?m)^def move\(\s*(state|\))", source)) or is_bot(file)


def refuse_text_suffix(path: Path) -> None:
    """Notepad and TextEdit add .txt to a name, and the file manager may hide it."""
    if path.name.lower().endswith(".py.txt") and path.is_file():
        raise UserError(f"{path}: its name ends in .txt. Rename it to {path.stem}.")


def read_game(path: Path) -> Game:
    """From a file, a folder or FOLDER/main.py. It checks sizes and encoding, but not the code."""
    try:
        refuse_text_suffix(path)
        if path.name == "main.py" and path.is_file():
            path = path.parent
        if path.is_dir():
            return _read_folder(path)
        name = _name_from(path.stem)
        return Game(name, path, {f"{name}.py": _read_source(path)})
    except OSError as error:
        raise UserError(
            f"Cannot read {error.filename or path}: {cause_and_advice(error)}"
        ) from error


def read_good_game(path: Path) -> Game:
    """As read_game(), but it refuses a game that the deck's list could not start."""
    if is_meant_as_bot(path):
        raise UserError(f"{path}: is a bot, and no game. Bots play on the PC, in the arena.")
    game = read_game(path)
    if game.is_folder:
        _check_folder(game)
    else:
        (source,) = game.files.values()
        if cause := fault(source) or _update_fault(source) or _needs_folder(game, source):
            raise UserError(f"{game.source}: {cause}.")
    return game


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
    if not (folder / "main.py").is_file():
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
    if not _is_utf8(data):
        raise UserError(f"{path}: {_NOT_UTF8}.")
    return data.removeprefix(codecs.BOM_UTF8)  # MicroPython takes a BOM for a name.


def _check_folder(game: Game) -> None:
    modules = {
        game.source / path.partition("/")[2]: source
        for path, source in game.files.items()
        if path.endswith(".py")
    }
    for path, source in modules.items():
        if cause := _source_fault(source):
            raise UserError(f"{path}: {cause}.")
    main = game.source / "main.py"
    if not (_may_define_update(modules[main]) or any(map(_opens_deck, modules.values()))):
        raise UserError(f"{main}: {_NO_UPDATE}.")
    if cause := _update_fault(modules[main]):
        raise UserError(f"{main}: {cause}.")


def fault(source: bytes) -> str | None:
    """Why the deck's list could not start a game of one file, and what to do."""
    if cause := _source_fault(source):
        return cause
    return None if _defines_update(source) or _opens_deck(source) else _NO_UPDATE


def _is_utf8(source: bytes) -> bool:
    try:
        return "\0" not in decode_source(source)
    except (SyntaxError, UnicodeDecodeError):
        return False


def _source_fault(source: bytes) -> str | None:
    if not _is_utf8(source):
        return _NOT_UTF8
    if refusal := compiler_refusal(source):
        return refusal
    try:
        _parse(source)
    except SyntaxError as error:
        return f"line {error.lineno}: SyntaxError: {error.msg}"
    except RecursionError:
        return "has an expression that is too long to check. Split it over several statements"
    return None


def compiler_refusal(source: bytes) -> str | None:
    """What mpy-cross has against it, if that is installed."""
    try:
        if firmware.HAS_COMPILER:
            firmware.compile_source(source, "-march=xtensawin")
    except firmware.CompileError as error:
        place_and_cause = re.findall(r"line \d+", str(error))[-1:] + str(error).splitlines()[-1:]
        advice = "rewrite it"
        if "*x must be assignment target" in str(error):
            advice = "in place of [*a, *b], write list(a) + list(b)"
        return ": ".join(place_and_cause) + f". MicroPython cannot compile that; {advice}"
    return None


def _parse(source: bytes) -> tuple[list[ast.AST], symtable.SymbolTable]:
    """Every node, and the global names."""
    text = decode_source(source)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # They are about CPython.
        return list(ast.walk(ast.parse(text))), symtable.symtable(text, "game", "exec")


def _defines_update(source: bytes) -> bool:
    _, names = _parse(source)
    return any(name.get_name() == "update" and name.is_local() for name in names.get_symbols())


def _update_fault(source: bytes) -> str | None:
    """A program with a loop of its own may use the name as it likes."""
    nodes, _ = _parse(source)
    module = nodes[0]
    assert isinstance(module, ast.Module)
    for node in module.body:
        if isinstance(node, ast.FunctionDef) and node.name == "update" and not node.decorator_list:
            takes_deck = node.args.posonlyargs or node.args.args or node.args.vararg
            if not (takes_deck or _opens_deck(source)):
                return f"line {node.lineno}: update() is given the deck. Write `def update(deck):`"
    return None


def _may_define_update(source: bytes) -> bool:
    """A folder's main.py can also get it by `from MODULE import *`."""
    nodes, _ = _parse(source)
    has_star = any(isinstance(node, ast.alias) and node.name == "*" for node in nodes)
    return has_star or _defines_update(source)


def _opens_deck(source: bytes) -> bool:
    nodes, _ = _parse(source)
    classes = set()  # A card game may have a Deck class of its own.
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "deck":
            classes |= {name.asname or "Deck" for name in node.names if name.name in ("Deck", "*")}
        elif isinstance(node, ast.Import):
            classes |= {
                f"{name.asname or 'deck'}.Deck" for name in node.names if name.name == "deck"
            }
    return not classes.isdisjoint(_called(nodes))


def _called(nodes: list[ast.AST]) -> set[str]:
    return {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}


def _needs_folder(game: Game, source: bytes) -> str | None:
    """Whether a game of one file uses something beside it, which would stay on the PC."""
    nodes, _ = _parse(source)
    wanted = []
    for module in sorted(_imported(nodes) - sys.stdlib_module_names - _ON_EVERY_BOARD):
        wanted += [f"{module}.py", module]
    if "open" in _called(nodes):
        constants = (node.value for node in nodes if isinstance(node, ast.Constant))
        wanted += [
            text.removeprefix("./").split("/")[0] for text in constants if isinstance(text, str)
        ]
    beside = {entry.name for entry in game.source.parent.iterdir()} - {game.source.name}
    needed = [name for name in dict.fromkeys(wanted) if name in beside]
    if not needed:
        return None
    return (
        f"needs {', '.join(needed)}, and a game of one file goes to the deck alone. Make a folder "
        f"{game.name}, move them all into it, and rename {game.source.name} to main.py"
    )


def _imported(nodes: list[ast.AST]) -> set[str]:
    modules = []
    for node in nodes:
        if isinstance(node, ast.Import):
            modules += [name.name for name in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    return {module.partition(".")[0] for module in modules}
