"""Installs the game so that a cut at any moment leaves the old game or the new one.

The game is copied to a staging folder, checked there, and renamed to the next free number.
/main.py is a launcher that starts the highest number, so that one rename is the whole switch.
"""

import ast
import hashlib
import math
import os
from pathlib import Path, PurePosixPath

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.board.connection import ON_BOARD, call
from tools.errors import UserError

_HOME = "/matrixdeck-snake"  # launcher.py names it too.
_STAGING = f"{_HOME}/staging"
_CHUNK = 1024
_SPARE_BLOCKS = 4  # For the launcher, and for littlefs, which needs room to rewrite a folder.


def install(board: SerialTransport, files: dict[str, bytes], backups: Path) -> None:
    """Make `files` the game that the board boots. A main.py in the way is kept in `backups`."""
    board.execfile(ON_BOARD / "files.py")
    number = _tidy(board)
    current = f"{_HOME}/{number}"
    installed = call(board, "digests", current)
    wanted = {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}
    launcher = (ON_BOARD / "launcher.py").read_bytes()
    old_main = _read_main(board)
    if old_main is not None and old_main not in (launcher, files["main.py"]):
        _back_up(old_main, backups)

    if installed == wanted:
        print("The board already has these files.")
        _check_imports(board, current, files["main.py"])
    else:
        _check_space(board, files)
        unchanged = {name for name in files if installed.get(name) == wanted[name]}
        _stage(board, files, current, unchanged)
        if call(board, "digests", _STAGING) != wanted:
            raise UserError("A file was damaged on its way. Try again, or with another cable.")
        _check_imports(board, _STAGING, files["main.py"])
        call(board, "os.rename", _STAGING, f"{_HOME}/{number + 1}")

    if old_main != launcher:
        board.fs_writefile(f"{_HOME}/launcher", launcher)
        call(board, "os.rename", f"{_HOME}/launcher", "/main.py")
    _tidy(board)


def _tidy(board: SerialTransport) -> int:
    """Remove older games and unfinished copies. Returns the newest game's number, 0 if none."""
    names = call(board, "names", _HOME)
    newest = max((int(name) for name in names if name.isdigit()), default=0)
    for name in names:
        if name in ("staging", "launcher") or (name.isdigit() and int(name) < newest):
            call(board, "remove", f"{_HOME}/{name}")
    return newest


def _read_main(board: SerialTransport) -> bytes | None:
    # Not mpremote's fs_exists, which takes a fault on the line for a missing file.
    try:
        return bytes(board.fs_readfile("/main.py", _CHUNK))
    except FileNotFoundError:
        return None


def _back_up(main: bytes, backups: Path) -> None:
    # Named by its content, so that one backup never replaces another.
    path = backups / f"main-{hashlib.sha256(main).hexdigest()[:8]}.py"
    try:
        backups.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.write(main)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise UserError(
            f"The board's own main.py could not be saved as {path} ({error.strerror}), so it "
            "stays in place. Run the command from a folder that you can write to."
        ) from error
    print(f"The board has a main.py of its own. It is saved as {path}")


def _folders(files: dict[str, bytes]) -> list[str]:
    parents = {parent for name in files for parent in PurePosixPath(name).parents}
    return [_HOME, *sorted(str(_STAGING / parent) for parent in parents)]


def _check_space(board: SerialTransport, files: dict[str, bytes]) -> None:
    block, _, _, free, *_ = call(board, "os.statvfs", "/")
    needed = sum(math.ceil(len(data) / block) for data in files.values())
    needed += 2 * len(_folders(files)) + _SPARE_BLOCKS  # A littlefs folder is a pair of blocks.
    if needed > free:
        raise UserError(
            f"The game needs {needed * block // 1024} KB and the board has {free * block // 1024} "
            f"KB free. Make room: `mpremote connect {board.device_name} tree -h` lists its files."
        )


def _stage(
    board: SerialTransport, files: dict[str, bytes], current: str, unchanged: set[str]
) -> None:
    call(board, "make_folders", _folders(files))
    for name in sorted(unchanged):
        call(board, "copy", f"{current}/{name}", f"{_STAGING}/{name}")
    changed = [name for name in files if name not in unchanged]
    for count, name in enumerate(changed, 1):
        print(f"Sending {count}/{len(changed)} {name}", flush=True)
        board.fs_writefile(f"{_STAGING}/{name}", files[name], _CHUNK)


def _check_imports(board: SerialTransport, folder: str, main: bytes) -> None:
    """Run main.py's import statements; importing main.py itself would start the game."""
    try:
        statements = ast.parse(main).body
    except SyntaxError as error:
        raise UserError(f"firmware/main.py, line {error.lineno}: {error.msg}") from error
    imports = [ast.unparse(s) for s in statements if isinstance(s, ast.Import | ast.ImportFrom)]
    script = "\n".join(imports)
    call(board, "sys.path.insert", 0, folder)
    try:
        # With globals of their own, the game's names cannot replace those of files.py.
        board.exec(f"exec({script!r}, {{}})")
    except TransportExecError as error:
        raise UserError(
            "The game does not import on the board, which keeps what it had:\n"
            + error.error_output.strip()
        ) from error
