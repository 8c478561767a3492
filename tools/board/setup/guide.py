"""Loads the drivers on a board, asks the questions, and saves deck.json."""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mpremote.transport_serial import SerialTransport

from host_sim.frontends.signals import Signals
from tools import firmware
from tools.board import build, storage
from tools.board.chips import reads_our_bytecode
from tools.board.connection import ON_BOARD, call
from tools.board.scripts.install import HOME
from tools.board.setup.controls import find_controls
from tools.board.setup.deck_json import DeckJson
from tools.board.setup.panel import find_panel
from tools.board.setup.pins import Pins, Probe
from tools.board.setup.prompts import QuitError, say
from tools.common.errors import UserError
from tools.formats import deck_file


def set_up(board: SerialTransport) -> bool:
    """Whether deck.json was written."""
    print(f"Loading the drivers into the RAM of the board on {board.device_name}.", flush=True)
    board.execfile(ON_BOARD / "files.py")
    old_file = storage.read(board, deck_file.BOARD_PATH)
    with tempfile.TemporaryDirectory() as folder:
        _gather_drivers(board, Path(folder))
        board.mount_local(folder)
        board.exec(f"sys.path[:] = [{board.fs_hook_mount!r}]")  # not the board's copy of the game
        board.execfile(ON_BOARD / "probe.py")
        try:
            saved = guide(partial(_probe, board), old_file, partial(_write, board))
        except UserError:
            _unmount(board)
            raise
        _unmount(board)
    return saved


def _unmount(board: SerialTransport) -> None:
    """While the PC's folder is mounted, the board's next import would wait for the PC."""
    board.umount_local()
    board.exec("os.chdir('/')")


def _gather_drivers(board: SerialTransport, folder: Path) -> None:
    """Bytecode if possible, as the serial line is slow. The board reads only what it imports."""
    if firmware.HAS_COMPILER and reads_our_bytecode(board):
        build.compile_firmware(folder)
    else:
        shutil.copytree(build.FIRMWARE, folder, dirs_exist_ok=True)


def _probe(board: SerialTransport, name: str, *arguments: object) -> object:
    """Delays Ctrl-C. With half of a reply unread, the panel could not be turned off."""
    with Signals() as signals, signals.deferred():
        return call(board, name, *arguments)


def _write(board: SerialTransport, path: str, data: bytes) -> None:
    with Signals() as signals, signals.deferred():
        had_home = call(board, "existing", [HOME])
        try:
            storage.replace(board, path, data)
        finally:
            if not had_home and call(board, "existing", [HOME]):  # made for the upload
                call(board, "remove", HOME)


def guide(probe: Probe, old_file: bytes | None, write: Callable[[str, bytes], None]) -> bool:
    """Whether deck.json was written. If not, the user quit and the board is as it was."""
    try:
        deck = DeckJson(probe("chip"), old_file)
        say(
            "Hold the board the way you play, and leave the stick "
            "and buttons alone until you are asked. Nothing is saved before the last answer."
        )
        pins = Pins(probe, deck.chip)
        find_panel(probe, deck, pins)
        find_controls(probe, deck, pins)
    except (QuitError, KeyboardInterrupt):
        say("Stopped. Nothing on the board was changed. If the panel stays lit, unplug the board.")
        return False
    say(f"The board's deck.json is now:\n{deck.save(write)}")
    for warning in deck_file.wiring_warnings(deck.config(), deck.chip):
        say(f"Warning: {warning}")
    return True
