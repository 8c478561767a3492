"""Installs the game so that a cut at any moment leaves the old game or the new one.

The game is copied to a staging folder, checked there, and renamed to the next free number.
/main.py is a launcher that starts the highest number, so that one rename is the whole switch.
"""

import ast
from pathlib import PurePosixPath

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.board import backups, storage
from tools.board.connection import ON_BOARD, call
from tools.board.storage import HOME
from tools.errors import UserError

_STAGING = f"{HOME}/staging"


def install(board: SerialTransport, files: dict[str, bytes]) -> None:
    """Make `files` the game that the board boots. A main.py in the way is kept on the PC."""
    number = _tidy(board)
    current = f"{HOME}/{number}"
    installed = call(board, "digests", current)
    wanted = {name: storage.digest(data) for name, data in files.items()}
    old_main = storage.read(board, "/main.py")
    if old_main is not None and old_main not in (storage.LAUNCHER, files["main.py"]):
        backups.keep_file("main.py", old_main)

    if installed == wanted:
        print("The board already has these files.")
        _check_imports(board, current, files)
    else:
        storage.check_space(board, [*files.values(), storage.LAUNCHER], len(_folders(files)))
        unchanged = {name for name in files if installed.get(name) == wanted[name]}
        _stage(board, files, current, unchanged)
        if call(board, "digests", _STAGING) != wanted:
            raise UserError(storage.DAMAGED)
        _check_imports(board, _STAGING, files)
        call(board, "os.rename", _STAGING, f"{HOME}/{number + 1}")

    if old_main != storage.LAUNCHER:
        storage.replace(board, "/main.py", storage.LAUNCHER)
    _tidy(board)


def _tidy(board: SerialTransport) -> int:
    """Remove older games and unfinished copies. Returns the newest game's number, 0 if none."""
    names = call(board, "names", HOME)
    newest = max((int(name) for name in names if name.isdigit()), default=0)
    for name in names:
        path = f"{HOME}/{name}"
        if path in (_STAGING, storage.INCOMING) or (name.isdigit() and int(name) < newest):
            call(board, "remove", path)
    return newest


def _folders(files: dict[str, bytes]) -> list[str]:
    parents = {parent for name in files for parent in PurePosixPath(name).parents}
    return [HOME, *sorted(str(_STAGING / parent) for parent in parents)]


def _stage(
    board: SerialTransport, files: dict[str, bytes], current: str, unchanged: set[str]
) -> None:
    call(board, "make_folders", _folders(files))
    for name in sorted(unchanged):
        call(board, "copy", f"{current}/{name}", f"{_STAGING}/{name}")
    changed = [name for name in files if name not in unchanged]
    for count, name in enumerate(changed, 1):
        print(f"Sending {count}/{len(changed)} {name}", flush=True)
        board.fs_writefile(f"{_STAGING}/{name}", files[name], storage.CHUNK)


def _check_imports(board: SerialTransport, folder: str, files: dict[str, bytes]) -> None:
    """Import every module, also those that the game loads only on demand, but start nothing."""
    modules = _modules(files)
    board.execfile(ON_BOARD / "imports.py")
    call(board, "sys.path.insert", 0, folder)
    try:
        loaded = set(call(board, "try_imports", _import_lines(files["main.py"]), modules))
        for module in modules:
            if module not in loaded:
                loaded.update(call(board, "try_imports", f"import {module}", modules))
    except TransportExecError as error:
        raise UserError(
            "The game does not import on the board, which keeps what it had:\n"
            + error.error_output.strip()
        ) from error


def _modules(files: dict[str, bytes]) -> list[str]:
    """The name of each file that an import statement can reach, except main.py."""
    paths = [PurePosixPath(name) for name in files if name != "main.py"]
    stems = [path.with_suffix("").parts for path in paths if path.suffix in (".py", ".mpy")]
    names = [".".join(stem) for stem in stems if all(part.isidentifier() for part in stem)]
    return sorted(name.removesuffix(".__init__") for name in names)


def _import_lines(main: bytes) -> str:
    try:
        statements = ast.parse(main).body
    except SyntaxError as error:
        raise UserError(f"firmware/main.py, line {error.lineno}: {error.msg}") from error
    imports = [s for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    return "\n".join(map(ast.unparse, imports))
