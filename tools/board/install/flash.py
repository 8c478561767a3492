"""The steps of `flash`. A power cut at any moment leaves the old game or the new one.

The game is one file. It is copied beside the old one and checked there, and one rename is the whole
switch. /main.py is a launcher that starts it, and /lib/deck.py lets other programs import it.
"""

import sys
from pathlib import Path

from mpremote.transport import TransportExecError

from tools import firmware
from tools.board import build, storage
from tools.board.backup import folders
from tools.board.chips import chip_of, reads_our_bytecode
from tools.board.connection import ON_BOARD, call, visit
from tools.board.install import addons, lib_deck
from tools.board.install.boot_watch import watch_boot
from tools.board.link import Link, enter_raw_repl
from tools.board.setup.guide import set_up
from tools.board.storage import GAME, HOME, INCOMING
from tools.board.tracebacks import for_user
from tools.common.errors import UserError
from tools.common.progress import progress_bar
from tools.common.wording import command
from tools.formats import deck_file
from tools.formats.user_files import read_deck_file


def flash(
    port: str,
    files: dict[str, bytes],
    config: Path | None,
    own: list[addons.Addition],
    unwanted: list[str],
) -> int:
    """Installs the game, a deck.json and the user's own files. Returns the exit code."""
    with visit(port) as board:  # This checks the chip and its MicroPython.
        chip = chip_of(board)
        if not config and _wants_setup(board):
            if not set_up(board):
                return 1
            enter_raw_repl(board)  # Frees the pins and the heap that setup used.
            board.execfile(ON_BOARD / "files.py")
        old = storage.read(board, deck_file.BOARD_PATH)
        new = read_deck_file(config, chip)[0] if config else old
        if firmware.HAS_COMPILER and not reads_our_bytecode(board):
            print("The board's MicroPython reads a different bytecode, so source is sent.")
            files = build.read_files(build.FIRMWARE)
        if own or unwanted:
            addons.load_rules(board)
        addons.remove(board, unwanted)  # first, since the rest may need the room
        additions, replaced = addons.plan(board, own)
        if old is not None and old != new:
            replaced["deck.json"] = old
        _install_game(board, files, None if new == old else new, replaced)
        if new != old:
            print(f"{config} is now the board's deck.json.")
        board.state = "Snake is installed. Run again to finish adding your files."
        for addition in additions:
            addons.send(board, addition)
        board.state = "Snake is installed, but was not seen to start."
        print(
            "Starting Snake. Let go of the controls: a held A opens the hardware test.",
            flush=True,
        )
        boot = watch_boot(board)
    wiring, complaint = deck_file.in_force(new, chip)
    if complaint:
        print(f"warning: {complaint}", file=sys.stderr)
    if failure := boot.failure():
        raise UserError(f"Snake is installed, but is not running. {failure}")
    print(f"Snake is running on {board.device_name}.")
    if any(addon.kind == "game" for addon in own):
        print("Push up on its title to list your games.")
    if new is None:
        print(
            f"The board has no deck.json, so the game assumes a MatriXDeck's wiring "
            f"({wiring['board']}). For another build, run {command('setup')}, or "
            "`flash --config FILE`."
        )
    if boot.lacks_display:
        print(
            f"warning: {deck_file.NO_OLED}. Check its wires, or run {command('setup')}.",
            file=sys.stderr,
        )
    return 0


def _wants_setup(board: Link) -> bool:
    """Asks before the first install, since the game would drive the default pins."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    if storage.read(board, deck_file.BOARD_PATH) is not None:
        return False
    if storage.is_launcher(storage.read(board, "/main.py")):
        return False
    print("This board has no deck.json, so the game would assume that it is wired as a MatriXDeck.")
    try:
        answer = input("Find out its wiring first, by a few questions? [Y/n] ")
    except EOFError:
        return False
    return not answer.strip().lower().startswith("n")


def _install_game(
    board: Link, files: dict[str, bytes], config: bytes | None, replaced: folders.Tree
) -> None:
    """Make `files` the game that the board boots, and `config` its deck.json, if one is given.

    First it puts aside `replaced`, along with a main.py that is in the way.
    """
    packed = build.pack(files)
    board.state = "The board still has the program that it had."
    old_main = storage.read(board, "/main.py")
    owners = None if old_main is None or storage.is_launcher(old_main) else old_main
    if owners == files["main.py"]:  # the game's own, copied by mip or Thonny
        owners = None
    if owners is not None:
        replaced = replaced | {"main.py": owners}
        earlier = storage.read(board, storage.OWNERS_MAIN)
        if earlier is not None and earlier != owners:
            replaced[storage.OWNERS_MAIN[1:]] = earlier
    folders.put_aside(board, replaced)
    present = storage.game_files(board)
    if INCOMING in present:
        call(board, "remove", INCOMING)
    is_new = GAME not in present
    is_new = is_new or call(board, "digest", GAME) != storage.digest(packed)
    if is_new:
        small = [storage.LAUNCHER, storage.LAUNCHER, lib_deck.SOURCE, owners or b""]
        storage.check_space(board, [packed, *small], 2)
        with progress_bar(f"Sending Snake, {len(packed) // 1024} KB.") as show:
            storage.send(board, packed, show)
        _check_imports(board, files)
    else:
        print("The board already has this version of Snake.")

    board.state = "The board has the old game or the new, whole. Run again to finish."
    if is_new:
        call(board, "os.rename", INCOMING, GAME)
    if config is not None:  # before the launcher, so that no game starts on the wrong pins
        storage.replace(board, deck_file.BOARD_PATH, config)
    if owners is not None:
        storage.replace(board, storage.OWNERS_MAIN, owners)
    if old_main != storage.LAUNCHER:
        storage.replace(board, "/main.py", storage.LAUNCHER)
    for path in present:
        if path not in (f"{HOME}/", GAME, INCOMING, storage.LAUNCHER_COPY):  # from release 1.0.0
            call(board, "remove", path.rstrip("/"))
    lib_deck.install(board)


def _check_imports(board: Link, files: dict[str, bytes]) -> None:
    """Import every module, also those that the game loads only on demand, but start nothing."""
    storage.mount_game(board, INCOMING)
    try:
        call(board, "try_imports", build.module_names(files))
    except TransportExecError as error:
        raise UserError(
            "The game does not import on the board, which keeps what it had:\n"
            + for_user(error.error_output.strip())
        ) from error
    call(board, "vfs.umount", "/game")
