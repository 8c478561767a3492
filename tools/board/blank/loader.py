"""Talks to the loader in an ESP32's ROM, through esptool."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from esptool import cmds
from esptool.logger import TemplateLogger, log
from esptool.util import FatalError, flash_size_bytes

from tools.board.chips import CHIPS, Chip
from tools.board.ports import Port, tries
from tools.common.errors import UserError
from tools.common.progress import progress_bar

_ROM_BAUD = 115200
_FAST_BAUD = 460800
# An attempt to connect takes about a second. esptool alternates between ways to reset a board.
_ATTEMPTS = 4
_BY_HAND_S = 30

T = TypeVar("T")


class Board(NamedTuple):
    chip: Chip
    flash_size: int
    single_core: bool


class LoaderError(UserError):
    def __init__(self, error: Exception | str) -> None:
        reason = str(error).partition("\n")[0].rstrip(".") or "the chip stopped responding"
        super().__init__(f"esptool failed: {reason}.")


class _ProgressOnly(TemplateLogger):  # type: ignore[misc]
    """Drops esptool's messages, and passes its progress on to `show`."""

    show: Callable[[int, int], None]
    print = note = warning = error = stage = set_verbosity = lambda *_, **__: None

    def progress_bar(self, done: int, total: int, **_: object) -> None:
        self.show(done, total)


_logger = _ProgressOnly()
log.set_logger(_logger)


def identify(port: Port) -> Board | None:
    """None if no loader answers."""
    print("Looking for an ESP32.", flush=True)
    if not (esp := _connect(port)):
        return None
    with esp:
        if esp.CHIP_NAME not in CHIPS:
            raise UserError(
                f"This board has an {esp.CHIP_NAME}. The game needs an ESP32 or an ESP32-S3."
            )
        size, features = _run(esp, lambda it: (cmds.detect_flash_size(it), it.get_chip_features()))
    if not size:
        raise UserError(
            "The board's flash chip does not tell its size, so it cannot be saved. Unplug "
            "whatever is wired to the board's pins, and try again."
        )
    return Board(CHIPS[esp.CHIP_NAME], flash_size_bytes(size), "Single Core" in str(features))


def read_flash(port: Port, size: int) -> bytes:
    return bytes(_transfer("Saving the flash", port, lambda esp: cmds.read_flash(esp, 0, size)))


def erase_and_write(port: Port, offset: int, image: bytes) -> None:
    # With erase_all, esptool makes its own checks, such as of the chip's revision, before erasing.
    def write(esp: Any) -> None:
        cmds.write_flash(esp, [(offset, image)], erase_all=True)

    _transfer("Erasing, then writing MicroPython", port, write, restart=True)


def restart(port: Port) -> None:
    """Leaves the loader, if the port is wired to reset the board."""
    with suppress(Exception), cmds.detect_chip(port.name(), connect_attempts=1) as esp:
        esp.hard_reset()


def _transfer(label: str, port: Port, job: Callable[[Any], T], restart: bool = False) -> T:
    for baud in _FAST_BAUD, None:
        if not (esp := _connect(port)):
            raise LoaderError("the board does not answer")
        try:
            with esp, progress_bar(label) as _logger.show:
                return _run(esp, job, baud, restart)
        except LoaderError as error:
            failure = error
            if baud:
                print(f"{error} Trying again at a lower speed.")
    raise failure


def _connect(port: Port) -> Any:
    """esptool's object for the chip, or None if it does not answer even with the user's help."""
    if esp := _detect(port):
        return esp
    print(
        "No answer yet. On the board, hold BOOT, press and release RESET (or EN), then let go of\n"
        "BOOT. On the MatriXDeck S3, BOOT is BT8 and RESET is BT7. Waiting for half a minute."
    )
    return next(filter(None, (_detect(port) for _ in tries(_BY_HAND_S))), None)


def _detect(port: Port) -> Any:
    try:
        return cmds.detect_chip(port.name(), connect_attempts=_ATTEMPTS)
    except Exception as error:
        # A port that has gone or takes no bytes fails in many ways, which have no one class.
        if not isinstance(error, FatalError) or re.search("Failed to connect|not open", str(error)):
            return None
        raise LoaderError(error) from error


def _run(esp: Any, job: Callable[[Any], T], baud: int | None = None, restart: bool = False) -> T:
    """Leaves the stub running at the ROM's baud rate, so that the next job needs no buttons."""
    try:
        esp = cmds.run_stub(esp)
        if baud:
            esp.change_baud(baud)
        cmds.attach_flash(esp)
        return job(esp)
    except Exception as error:  # A bad line shows as many kinds, from esptool and from pyserial.
        raise LoaderError(error) from error
    finally:
        with suppress(Exception):
            if restart:
                esp.hard_reset()
            elif baud:
                esp.change_baud(_ROM_BAUD)
