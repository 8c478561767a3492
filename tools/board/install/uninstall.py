"""The steps of `uninstall`. After each of them, the board still boots."""

import re
from pathlib import Path

from tools.board import build, storage
from tools.board.backup import folders
from tools.board.connection import call, visit
from tools.board.install import lib_deck
from tools.board.install.kit import script
from tools.board.link import Link
from tools.board.scripts.install import HOME, INCOMING, OWNERS_MAIN
from tools.common.errors import UserError
from tools.common.wording import command
from tools.formats.backup_folder import FOLDER, board_of

_MAIN = "/main.py"
_GAMES_MAIN = b'"""MatriXDeck Snake.'  # how firmware/main.py begins
_IMPORTS_DECK = rb"(?m)^\s*(from +|import +([^#\n]*, *)?)deck\b"
_COPIED_TO_LIB = ["main.py", "levels", "skins"]  # In the root, these may be the owner's.


def uninstall(port: str | None) -> None:
    with visit(port) as board:
        board.exec(script("install.py"))
        main, owners = storage.read(board, _MAIN), storage.read(board, OWNERS_MAIN)
        boot = storage.read(board, "/boot.py")
        game = set(storage.game_files(board)) - {f"{HOME}/", INCOMING}
        flashed = storage.is_launcher(main) or bool(game)
        _refuse_edited_launcher(board, main, flashed)
        board.state = "The game or your own program, if any, still starts. Run again to finish."
        main = _restore_main(board, main, owners)
        board.state = "The flashed game no longer starts. Run again to remove its files."
        call(board, "remove_lib_deck", lib_deck.DIGEST)
        if call(board, "existing", [OWNERS_MAIN]):  # It is in force, or is saved on the PC.
            call(board, "remove", OWNERS_MAIN)
        # One call for each file, since a whole game could outlast the wait for a reply.
        for path in storage.game_files(board):
            call(board, "remove", path.rstrip("/"))
        print("The flashed game is removed." if flashed else "The board has no flashed game.")
        board.state = "The board has no flashed game now."
        _report_copies(board, main)
        _report_start(board, boot, main)
    print("Saves, deck.json, your games and your other files stay. The board is restarting.")


def _refuse_edited_launcher(board: Link, main: bytes | None, flashed: bool) -> None:
    """An edited launcher would stop with an error at every boot once the game had gone."""
    if flashed and main and HOME.encode() in main and not storage.is_launcher(main):
        raise UserError(
            f"The board's main.py uses {HOME}, but flash did not write it, so nothing was removed. "
            f"Run {command('backup')}, then `mpremote connect {board.device_name} rm :main.py`, "
            "and run again."
        )


def _restore_main(board: Link, main: bytes | None, owners: bytes | None) -> bytes | None:
    """Switches from the game to the owner's program in one step. Returns the main.py in force."""
    if main is not None and not storage.is_launcher(main):
        if owners is not None and owners != main:
            print("main.py has changed since the flash, and stays. The earlier one goes to the PC.")
            folders.put_aside(board, {"main.py": owners})
        return main
    if owners is not None:
        call(board, "os.rename", OWNERS_MAIN, _MAIN)
        print("The main.py from before the flash is back.")
    elif main is not None:
        call(board, "remove", _MAIN)
    return owners


def _report_start(board: Link, boot: bytes | None, main: bytes | None) -> None:
    for name, text in ("boot.py", boot), ("main.py", main):  # If boot.py fails, main.py is skipped.
        if re.search(_IMPORTS_DECK, text or b"") and not lib_deck.conflicts(board):
            print(
                f"Your {name} imports deck, which went with the game, so the board will stop there "
                "with an ImportError. Take that import out, or flash again."
            )
            return
    print("The board has no main.py now." if main is None else "Your main.py starts at boot.")


def _report_copies(board: Link, main: bytes | None) -> None:
    """A copy that flash did not make may hold edits, so it is only named."""
    copied = [*_copied_game_in(board, ""), *_copied_game_in(board, "/lib")]
    starts_copy = main is not None and main.startswith(_GAMES_MAIN)
    if main is None or starts_copy:
        _list_saved_mains(board)
    if copied or starts_copy:
        paths = " ".join(f":{path}" for path in [_MAIN] * starts_copy + copied)
        text = (
            "The board has files of the game from mip or Thonny, which were left alone"
            f"{', and its main.py still starts the game' if starts_copy else ''}. To remove them, "
            f"run {command('backup')} and then:\n"
            f"  mpremote connect {board.device_name} rm -r {paths}"
        )
        if starts_copy:
            raise UserError(text)
        print(text)


def _copied_game_in(board: Link, folder: str) -> list[str]:
    for path in (folder, f"{folder}/snake") if folder else ("/snake",):
        parent, _, name = path.rpartition("/")
        if name not in call(board, "names", parent or "/") or not call(board, "is_folder", path):
            return []
    if not {"rules", "scenes"} <= set(call(board, "names", f"{folder}/snake")):
        return []  # Some other snake.
    names = call(board, "names", folder or "/")
    ours = build.top_modules() + (_COPIED_TO_LIB if folder else [])
    return [f"{folder}/{name}" for name in ours if name in names]


def _list_saved_mains(board: Link) -> None:
    this_board = folders.board_id(board)
    own = [
        folder / "main.py"
        for folder in folders.oldest_first(folders.REPLACED)
        if board_of(folder) == this_board and (folder / "main.py").is_file()
    ]
    if own:
        print("To put back the main.py that was last saved from this board:")
        print(f"  {folders.restore_command(own[-1])}")
    elif older := sorted((Path.cwd() / FOLDER).glob("main-*.py")):
        print("There are copies of a main.py that do not name their board. To put one back:")
        for file in older:
            print(f"  {folders.restore_command(file)}")
