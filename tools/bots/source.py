"""What can be told about a bot from its files, without running any of them."""

import ast
import os
import re
import site
import sys
import warnings
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

MAIN_FILES = ("bot.py", "main.py")
NO_MOVE = "it has no function called move. Add `def move(state):`"
_NAMES_MOVE = re.compile(rb"\b(def|import)\b.*\bmove\b")
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def is_bot(path: Path) -> bool:
    """Whether a source file defines `move(state)`, or takes it from a file beside it."""
    return why_not_a_bot(path) is None


def why_not_a_bot(path: Path, allow_packages: bool = False) -> str | None:
    """None for a bot. With `allow_packages`, `move` may also come from an installed package."""
    try:
        source = path.read_bytes()
    except OSError as error:
        return f"it cannot be read: {error.strerror}"
    statements = _parse(source)
    if statements is None:  # it cannot run, so it is safe to enter it and show its mistake
        return None if _NAMES_MOVE.search(source) else "it is not valid Python in UTF-8"
    if any(map(_is_games_update, statements)):
        return "it is a game, with `update(deck)`"
    if _Definitions(path, allow_packages).has(path, "move"):
        return None
    for statement in statements:
        if isinstance(statement, ast.FunctionDef) and statement.name == "move":
            return "its move() must take one argument. Write `def move(state):`"
    return NO_MOVE


def helper_names(bot: Path) -> set[str]:
    """The modules beside a bot that it finds before any other of the same name.

    A folder may hold other people's entries. So a file hides a module of Python's, or an
    installed one, only in a folder that is the bot's own, and only if it is meant to.
    """
    names = _modules_in(bot.parent)
    names -= set(sys.builtin_module_names)
    return {name for name in names if not _is_library(name) or _replaces_library(bot, name)}


def _modules_in(folder: Path) -> set[str]:
    names = set()
    for path in folder.iterdir():
        is_package = os.path.exists(path / "__init__.py")
        # A plain folder is imported last, but must still beat our own package.
        is_tools = path.name == "tools" and os.path.isdir(path)
        if path.suffix == ".py" or is_package or is_tools:
            names.add(path.stem)
    return names


def _is_library(name: str) -> bool:
    if name in sys.stdlib_module_names:
        return True
    spec = PathFinder.find_spec(name, [*site.getsitepackages(), site.getusersitepackages()])
    return bool(spec and spec.origin)


def _replaces_library(bot: Path, module: str) -> bool:
    """The bot is its folder's main file and only entry, and uses a name from that module."""
    if bot.name not in MAIN_FILES:
        return False
    own_code = _read(bot)
    words = set(re.findall(rb"\w+", own_code))
    for path in bot.parent.glob("*.py"):
        source = _read(path)
        if os.fsencode(path.stem) in words and not _is_library(path.stem):
            own_code += b"\n" + source
        elif path != bot and _NAMES_MOVE.search(source):
            return False
    if os.path.isdir(bot.parent / module):
        return True
    name = module.encode()
    used = re.findall(rb"\b%b\.(\w+)" % name, own_code)
    used += re.findall(rb"from %b import [(\s]*(\w+)" % name, own_code)
    offered = re.findall(rb"(?m)^(?:def |class )?(\w+)", _read(bot.parent / f"{module}.py"))
    return not set(used).isdisjoint(offered)


def _read(path: Path) -> bytes:
    is_readable = os.path.isfile(path) and os.access(path, os.R_OK)
    return path.read_bytes() if is_readable else b""


def _parse(source: bytes) -> list[ast.stmt] | None:
    """The statements that an import would run. None if it is not valid Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_top_level(ast.parse(source)))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _top_level(parent: ast.AST) -> Iterator[ast.stmt]:
    for node in ast.iter_child_nodes(parent):
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield from _top_level(ast.Module(node.orelse, []))
            continue
        if isinstance(node, ast.stmt):
            yield node
        if not isinstance(node, (*_DEFINITIONS, ast.expr)):
            yield from _top_level(node)


class _Definitions:
    """Follows a name through assignments and imports, to code in the bot's own files."""

    def __init__(self, bot: Path, allow_packages: bool) -> None:
        self._bot = bot
        self._allow_packages = allow_packages
        self._visited: set[tuple[Path, str]] = set()

    def has(self, file: Path, name: str) -> bool:
        if (file, name) in self._visited:
            return False
        self._visited.add((file, name))
        source = _read(file)
        statements = _parse(source)
        if statements is None:
            return name.encode() in source
        return any(self._binds(file, statement, name) for statement in statements)

    def _binds(self, file: Path, statement: ast.stmt, name: str) -> bool:
        match statement:
            case ast.FunctionDef() if statement.name == name == "move":
                return bool(statement.decorator_list) or _takes_one_argument(statement.args)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return statement.name == name
            case ast.Assign(targets=targets, value=value):
                assigned = set().union(*map(_assigned_names, targets))
                return name in assigned and self._is_own_code(file, value)
            case ast.AnnAssign(target=target, value=ast.expr() as value):
                return name in _assigned_names(target) and self._is_own_code(file, value)
            case ast.Import(names=aliases):
                return any(
                    (alias.asname or alias.name.partition(".")[0]) == name
                    and self._find(file, alias.name) is not None
                    for alias in aliases
                )
            case ast.ImportFrom():
                return self._imports(file, statement, name)
        return False

    def _is_own_code(self, file: Path, value: ast.expr) -> bool:
        """As in `move = Planner().move`, and not in `move = shutil.move` or `move = "e4"`."""
        if isinstance(value, ast.Lambda):
            return True
        used = (node.id for node in ast.walk(value) if isinstance(node, ast.Name))
        return any(self.has(file, name) for name in used)

    def _imports(self, file: Path, statement: ast.ImportFrom, name: str) -> bool:
        module = statement.module or ""
        for alias in statement.names:
            if alias.name != "*" and (alias.asname or alias.name) != name:
                continue
            original = name if alias.name == "*" else alias.name
            origin = self._find(file, module, statement.level)
            if origin and self.has(origin, original):
                return True
            if name != "move" and self._find(file, f"{module}.{original}", statement.level):
                return True
            is_package = not origin and module.partition(".")[0] not in sys.stdlib_module_names
            if self._allow_packages and is_package and alias.name != "*":
                return True
        return False

    def _find(self, importer: Path, module: str, level: int = 0) -> Path | None:
        """The bot's own file for a module. `level` counts the dots of a relative import."""
        parts = module.split(".")
        if level:
            folder = importer.parent.joinpath(*[".."] * (level - 1)).resolve()
        elif _is_library(parts[0]) and parts[0] not in helper_names(self._bot):
            return None
        else:
            folder = self._bot.parent
        path = folder.joinpath(*parts)
        candidates = (path / "__init__.py", Path(f"{path}.py"))
        return next((file for file in candidates if os.path.isfile(file)), None)


def _is_games_update(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(name="update", args=ast.arguments(args=[ast.arg(arg="deck")])):
            return True
    return False


def _assigned_names(target: ast.expr) -> set[str]:
    elements = target.elts if isinstance(target, ast.Tuple) else [target]
    return {element.id for element in elements if isinstance(element, ast.Name)}


def _takes_one_argument(arguments: ast.arguments) -> bool:
    positional = len(arguments.posonlyargs) + len(arguments.args)
    required = positional - len(arguments.defaults)
    return required <= 1 and (positional >= 1 or arguments.vararg is not None)
