"""`flash`: it carries bytes to scripts/install.py, which has the steps, and tells the user."""

import sys
from pathlib import Path

from mpremote.transport import TransportExecError

from tools import firmware
from tools.board import build, storage
from tools.board.backup import folders
from tools.board.connection import ON_BOARD, call, visit
from tools.board.install import addons
from tools.board.install.boot_watch import watch_boot
from tools.board.install.kit import Kit, kit_for, script
from tools.board.link import Link, enter_raw_repl, refuse
from tools.board.setup.guide import set_up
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
    with visit(port) as board:
        if not config and _wants_setup(board):
            if not set_up(board):
                return 1
            enter_raw_repl(board)  # Frees the pins and the heap that setup used.
            board.execfile(ON_BOARD / "files.py")
        board.exec(script("install.py"))
        facts = call(board, "install_facts")
        refuse(board, facts["refusal"])
        chip = facts["chip"]
        old = storage.read(board, deck_file.BOARD_PATH)
        new = read_deck_file(config, chip)[0] if config else old
        if firmware.HAS_COMPILER and facts["bytecode"] != build.MPY_VERSION:
            print("The board's MicroPython reads a different bytecode, so source is sent.")
            files = build.read_files(build.FIRMWARE)
        if own or unwanted:
            addons.load_rules(board)
        addons.remove(board, unwanted)  # first, since the rest may need the room
        additions, replaced = addons.plan(board, own)
        _install_game(board, kit_for(files, new if config else None), replaced)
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


def _install_game(board: Link, kit: Kit, replaced: folders.Tree) -> None:
    """First it puts aside `replaced`, along with whatever is in the way."""
    board.state = "The board still has the program that it had."
    plan = call(board, "install_plan", kit.manifest)
    refuse(board, plan["refusal"])
    in_the_way = {path[1:]: storage.read_existing(board, path) for path in plan["put_aside"]}
    folders.put_aside(board, replaced | in_the_way)
    refuse(board, call(board, "install_begin"))
    if "pack" not in plan["send"]:
        print("The board already has this version of Snake.")
    for part in plan["send"]:
        _send(board, part, kit.parts[part])
    try:
        refuse(board, call(board, "install_check", kit.modules))
    except TransportExecError as error:
        raise UserError(
            "The game does not import on the board, which keeps what it had:\n"
            + for_user(error.error_output.strip())
        ) from error
    board.state = "The board has the old game or the new, whole. Run again to finish."
    for note in call(board, "install_switch"):
        print(note)


def _send(board: Link, part: str, data: bytes) -> None:
    call(board, "install_open", part)
    chunks = storage.base64_chunks(data)
    if part != "pack":  # The others are too small for a progress bar.
        for chunk in chunks:
            board.exec(f"install_write({chunk!r})")
        return
    with progress_bar(f"Sending Snake, {len(data) // 1024} KB.") as show:
        for sent, chunk in enumerate(chunks, 1):
            board.exec(f"install_write({chunk!r})")
            show(sent, len(chunks))
