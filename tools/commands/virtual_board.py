"""Start a virtual board, on which the board commands can be tried without hardware.

It prints its port: give that to flash, doctor or setup in a second terminal.
In a terminal it shows its panel. Arrows steer, Space is A, R resets, Esc quits.
L leaves a game, by holding A and down. K makes keys stay down, for setup's questions.
"""

import argparse
import os
import shlex
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from host_sim.frontends.live import Unavailable
from host_sim.frontends.signals import Signals
from host_sim.portable.hardware.wiring import V1
from host_sim.virtual_board.flash_chip import BLOCK_SIZE, ERASED
from tools.common.errors import UserError
from tools.common.wording import PROGRAM, THROUGH_MAKE
from tools.formats.user_files import read_deck_file
from tools.toolchain import obtain_micropython


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--image", type=Path, metavar="FILE", help="keep the flash in FILE from run to run")
    add("--config", type=Path, metavar="FILE", help="wire the board as this deck.json describes")
    add(
        "--paced", action="store_true", help="make the serial line and the flash realistically slow"
    )


def run(args: argparse.Namespace) -> int:
    if sys.platform == "win32":
        raise UserError(
            "Windows cannot run the virtual board, which needs a pseudo-terminal and MicroPython's"
            " unix port. Run it in WSL, or play with `matrixdeck-snake sim`."
        )
    # Imported late, since they need modules that Windows lacks.
    from host_sim.virtual_board.supervisor import Model, VirtualBoard
    from host_sim.virtual_board.terminal_view import watch

    model = Model(wiring=read_deck_file(args.config)[1] if args.config else V1, paced=args.paced)
    with ExitStack() as stack:
        stack.enter_context(Signals())  # so that a kill also cleans up
        image = args.image or Path(stack.enter_context(TemporaryDirectory()), "flash.img")
        stack.enter_context(_claim_image(image, model.blocks))
        board = stack.enter_context(VirtualBoard(obtain_micropython(), image, model))
        command = _flash_command(board.port, args.config)
        print(f"The virtual board is on {board.port}. In a second terminal, try:\n  {command}")
        try:
            watch(board, command)
        except Unavailable as error:
            print(f"Its panel is not shown: {error}. Ctrl-C stops the board.", flush=True)
            signal.pause()
    return 0


def _flash_command(port: str, config: Path | None) -> str:
    options = shlex.join(["--config", str(config)]) if config else ""
    if THROUGH_MAKE:
        return f"make flash PORT={port}" + (f" ARGS={shlex.quote(options)}" if options else "")
    return f"{PROGRAM} flash --port {port} {options}".rstrip()


@contextmanager
def _claim_image(path: Path, blocks: int) -> Iterator[None]:
    """Makes a blank image if there is none, and keeps a second board from using it."""
    import fcntl

    with ExitStack() as stack:
        try:
            file = stack.enter_context(open(path, "a+b", opener=_open_privately))
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            if file.tell() == 0:
                file.write(ERASED * BLOCK_SIZE * blocks)
            known = _is_image(file)
        except BlockingIOError as error:
            raise UserError(
                f"Another virtual board is using {path}. Stop it, or name another file."
            ) from error
        except OSError as error:
            raise UserError(
                f"Cannot keep the flash in {path}: {error.strerror or error}. Name another file."
            ) from error
        if not known:
            raise UserError(f"{path} is not a virtual board's flash. Name a new file to make one.")
        yield


def _open_privately(path: str, flags: int) -> int:
    """A board's files may hold a Wi-Fi password."""
    return os.open(path, flags, 0o600)


def _is_image(file: BinaryIO) -> bool:
    """Whether it starts as littlefs or FAT does, or is blank throughout and may be formatted."""
    if file.seek(0, os.SEEK_END) % BLOCK_SIZE:
        return False
    file.seek(0)
    first, second = file.read(BLOCK_SIZE), file.read(BLOCK_SIZE)
    if b"littlefs" in (first[8:16], second[8:16]):
        return True
    if b"FAT" in first[:510] and first[510:512] == b"\x55\xaa":
        return True
    file.seek(0)
    return all(block == ERASED * BLOCK_SIZE for block in iter(lambda: file.read(BLOCK_SIZE), b""))
