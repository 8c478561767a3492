"""Installs the game so that a power cut at any moment leaves the old game or the new one.

The game is one file. It is copied beside the old one and checked there, and one rename is the whole
switch. /main.py is a launcher that starts it, and /lib/deck.py lets other programs import it.
"""

import ast
from pathlib import PurePosixPath

from mpremote.transport import TransportExecError
from mpremote.transport_serial import SerialTransport

from tools.board import settings, storage
from tools.board.backup import backups
from tools.board.connection import ON_BOARD, call
from tools.board.install import lib_deck
from tools.board.install.pack import pack
from tools.board.storage import GAME, HOME, INCOMING
from tools.board.tracebacks import in_firmware
from tools.common.errors import UserError, on_ctrl_c


def install(board: SerialTransport, files: dict[str, bytes], config: bytes | None) -> None:
    """Make `files` the game that the board boots, and `config` its deck.json, if one is given.

    A main.py in the way is kept.
    """
    packed = pack(files)
    with on_ctrl_c("Stopped. The board still has the program that it had."):
        _check_main(files["main.py"])
        old_main = storage.read(board, "/main.py")
        owners = None if old_main is None or storage.is_launcher(old_main) else old_main
        if owners == files["main.py"]:  # from mip or Thonny
            owners = None
        if owners is not None:
            backups.keep_file("main.py", owners)
        present = call(board, "names", HOME)
        if PurePosixPath(INCOMING).name in present:
            call(board, "remove", INCOMING)
        is_new = PurePosixPath(GAME).name not in present
        is_new = is_new or call(board, "digest", GAME) != storage.digest(packed)
        if is_new:
            small = [storage.LAUNCHER, storage.LAUNCHER, lib_deck.SOURCE, owners or b""]
            storage.check_space(board, [packed, *small], 2)
            print(f"Sending the game, {len(packed) // 1024} KB.", flush=True)
            storage.send(board, packed, with_progress=True)
            _check_imports(board, files)
        else:
            print("The board already has this game.")

    with on_ctrl_c("Stopped. The board has the old game or the new, whole. Run again to finish."):
        if is_new:
            call(board, "os.rename", INCOMING, GAME)
        if config is not None:  # before a first game can start on the wrong wiring
            storage.replace(board, settings.PATH, config)
        if owners is not None:
            storage.replace(board, storage.OWNERS_MAIN, owners)
        if old_main != storage.LAUNCHER:
            storage.replace(board, "/main.py", storage.LAUNCHER)
        for name in present:
            if name.isdigit() or name in ("staging", "incoming"):  # from release 1.0.0
                call(board, "remove", f"{HOME}/{name}")
        lib_deck.install(board)


def mount(board: SerialTransport, path: str) -> None:
    """Makes the packed game importable, as the launcher would, without starting it."""
    board.exec(storage.LAUNCHER.partition(b'if __name__ == "__main__":')[0])
    call(board, "mount_game", path)


def _check_main(source: bytes) -> None:
    try:
        ast.parse(source)
    except SyntaxError as error:
        raise UserError(f"firmware/main.py, line {error.lineno}: {error.msg}") from error


def _check_imports(board: SerialTransport, files: dict[str, bytes]) -> None:
    """Import every module, also those that the game loads only on demand, but start nothing."""
    board.execfile(ON_BOARD / "imports.py")
    mount(board, INCOMING)
    try:
        call(board, "try_imports", _modules(files))
    except TransportExecError as error:
        raise UserError(
            "The game does not import on the board, which keeps what it had:\n"
            + in_firmware(error.error_output.strip())
        ) from error
    call(board, "vfs.umount", "/game")


def _modules(files: dict[str, bytes]) -> list[str]:
    """The name of each file that an import statement can reach, except main.py."""
    paths = [PurePosixPath(name) for name in files if name != "main.py"]
    stems = [path.with_suffix("").parts for path in paths if path.suffix in (".py", ".mpy")]
    names = [".".join(stem) for stem in stems if all(part.isidentifier() for part in stem)]
    return sorted(name.removesuffix(".__init__") for name in names)
