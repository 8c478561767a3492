"""Offers to install MicroPython on a board that has none, after saving all its flash."""

import argparse
import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import serial

from tools.board.backup import folders
from tools.board.blank import loader
from tools.board.blank.image import find_image, has_stranded_files, starts_micropython
from tools.board.blank.loader import Board, LoaderError
from tools.board.link import NoMicroPythonError, RestartError
from tools.board.ports import Port, tries
from tools.board.storage import digest
from tools.common.errors import UserError, on_ctrl_c
from tools.common.wording import manual, quoted
from tools.formats.backup_folder import FOLDER

_UNCHANGED = "Nothing on the board was changed. If it does not start again, press its RESET button."
_FIRST_BOOT_S = 8
_BY_HAND_S = 60


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--micropython",
        metavar="FILE",
        type=Path,
        help="the .bin to put on a board that has no MicroPython (default: download one)",
    )
    parser.add_argument(
        "--yes",
        action="store_true",
        help="erase a board that has no MicroPython without asking, once its flash is saved",
    )


def with_micropython(args: argparse.Namespace, job: Callable[[str], int]) -> int:
    """Does a job on the chosen port. On a blank board it offers to install MicroPython first."""
    port = Port(args.port)
    try:
        return job(port.name())
    except RestartError as error:
        print(f"{error.finding} Trying once more.", flush=True)
    except NoMicroPythonError as error:
        if not (args.yes or (sys.stdin.isatty() and sys.stdout.isatty())):
            raise
        print(error.finding)
        if not offer_micropython(port, args):
            raise
    return job(port.name())


def offer_micropython(port: Port, args: argparse.Namespace) -> bool:
    """True once MicroPython runs. False if there is no ESP32 on the port."""
    with on_ctrl_c(_UNCHANGED):
        try:
            board = loader.identify(port)
            if board is None:
                return False
            print(f"Found an {board.chip.name} with {board.flash_size / 2**20:g} MB of flash.")
            image = find_image(board, args.micropython)
            backup = _save_flash(port, board)
            _refuse_if_micropython(backup.read_bytes(), board, image)
            if not (args.yes or _agrees(image)):
                raise UserError("MicroPython was not installed: that takes the answer `yes`.")
        except UserError as error:
            loader.restart(port)
            raise UserError(f"{error}\n{_UNCHANGED}") from error
    _install(port, board, image, backup)
    _await_prompt(port)
    return True


def _save_flash(port: Port, board: Board) -> Path:
    try:
        folder = folders.private_folder()  # first, since reading takes minutes
        flash = loader.read_flash(port, board.flash_size)
        # Named by its content too, so that one backup never replaces another.
        path = folder / f"flash-{datetime.now():{folders.DATE}}-{digest(flash)[:8]}.bin"
        folders.write_file(path, flash)
    except OSError as error:
        raise UserError(
            f"The board's flash could not be saved in {Path.cwd() / FOLDER} ({error.strerror}). "
            "Run the command from a folder that you can write to."
        ) from error
    except LoaderError as error:
        raise UserError(
            f"The board's flash could not be saved. {error} Try again; if that fails too, try "
            "another USB socket or a shorter cable."
        ) from error
    print(f"All that is on the board is saved as {path}")
    return path


def _refuse_if_micropython(flash: bytes, board: Board, image: Path) -> None:
    if starts_micropython(flash, board.chip):
        raise UserError(
            "This board does have MicroPython, but it did not answer. It was asleep, or runs a "
            "program that ignores Ctrl-C. Press RESET and run the command again at once. If that "
            f'does not help, see "MicroPython that does not answer" in {manual("micropython.md")}'
        )
    if has_stranded_files(flash, board.chip):
        raise UserError(
            "This board has files, and a MicroPython that is damaged. This writes a new one and "
            f"keeps the files:\n  {_write_command(board.chip.offset, image)}"
        )


def _agrees(image: Path) -> bool:
    print(f"Installing {image.name} erases everything on the board.")
    try:
        return input("Type yes to go on: ").strip().lower() == "yes"
    except EOFError:
        return False


def _install(port: Port, board: Board, image: Path, backup: Path) -> None:
    unfinished = (
        "The board may be erased or half written, which does it no harm. Run the command again to "
        f"finish, or put back what it had:\n  {_write_command(0, backup)}"
    )
    try:
        with on_ctrl_c(unfinished):
            loader.erase_and_write(port, board.chip.offset, image.read_bytes())
    except LoaderError as error:
        raise UserError(f"{error}\n{unfinished}") from error


def _await_prompt(port: Port) -> None:
    again = "Press RESET on the board, without BOOT, and run the command again."
    with on_ctrl_c(f"MicroPython is written, but not the game. {again}"):
        if not _prompts_within(port, _FIRST_BOOT_S):
            print("Now press RESET (or EN) on the board, without BOOT.", flush=True)
            if not _prompts_within(port, _BY_HAND_S):
                raise UserError(f"MicroPython is written, but does not answer. {again}")
    print("MicroPython is installed.")


def _prompts_within(port: Port, seconds: float) -> bool:
    for _ in tries(seconds):
        with (
            suppress(OSError),  # A native USB port is gone while the chip restarts.
            serial.serial_for_url(port.name(), 115200, timeout=0.25, write_timeout=1) as line,
        ):
            for _ in tries(min(seconds, _FIRST_BOOT_S)):  # Opening it again may reset the board.
                line.write(b"\r")
                if line.read_until(b">>> ").endswith(b">>> "):
                    return True
    return False


def _write_command(offset: int, file: Path) -> str:
    # Our own esptool need not be on the user's PATH.
    return f'{quoted(sys.executable)} -m esptool write-flash {offset:#x} "{file}"'
