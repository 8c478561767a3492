"""Downloads and checks MicroPython's .bin: a bootloader, a partition table and a program."""

import hashlib
import io
import re
import struct
from http.client import HTTPException
from pathlib import Path
from typing import NamedTuple
from urllib.request import urlopen

import platformdirs
from esptool.bin_image import ESP32FirmwareImage
from esptool.targets import ROM_LIST

from tools.board.backup.folders import write_file
from tools.board.blank.loader import Board
from tools.board.chips import Chip
from tools.board.scripts.install import OLDEST_MICROPYTHON
from tools.common.errors import UserError
from tools.common.progress import progress_bar
from tools.firmware import MICROPYTHON

DOWNLOADS = "https://micropython.org/resources/firmware"
_RELEASE_DATE = "20260824"  # of MICROPYTHON, as in the names of its files
_TIMEOUT_S = 30
_LARGEST = 32 << 20  # No more is read: an image is about 2 MB.
CHIP_NAMES = {getattr(rom, "IMAGE_CHIP_ID", None): rom.CHIP_NAME for rom in ROM_LIST}
_MAGIC = b"\xe9"
_APP_DESCRIPTOR = b"\x32\x54\xcd\xab"  # Begins the first segment of an application.
_TABLE = 0x8000
_TABLE_SIZE = 0xC00
_SECTOR = 0x1000
_CUT_OFF = "it is cut off"
_DAMAGED = "it is damaged: a checksum in it is wrong"


class ImageError(Exception):
    """Says what is wrong with an image."""


class _Partition(NamedTuple):
    is_app: bool
    offset: int
    size: int


def find_image(board: Board, file: Path | None) -> Path:
    """The user's file, or else the release that we test with. Either is checked for this board."""
    path = file or cached_release(board.chip, _by_hand(board.chip), board.single_core)
    try:
        with path.open("rb") as source:
            needed = check_image(source.read(_LARGEST), board.chip)
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror}). Check its name.") from error
    except ImageError as error:
        raise UserError(
            f"{path} cannot go on this {board.chip.name}: {error}. {_by_hand(board.chip)}"
        ) from error
    if needed > board.flash_size:
        raise UserError(
            f"{path.name} needs {needed / 2**20:g} MB of flash, and this board has "
            f"{board.flash_size / 2**20:g}. Name a build that fits with --micropython FILE."
        )
    return path


def cached_release(chip: Chip, otherwise: str, single_core: bool = False) -> Path:
    """Downloads it once. `otherwise` is the advice for doing without the download."""
    variant = "-UNICORE" if single_core else ""
    name = f"{chip.build}{variant}-{_RELEASE_DATE}-v{MICROPYTHON}.bin"
    path = platformdirs.user_cache_path("matrixdeck-snake", appauthor=False) / name
    try:
        check_image(path.read_bytes(), chip)
    except (OSError, ImageError):
        image = _download(name, chip, otherwise)
        try:
            write_file(path, image)
        except OSError as error:
            raise UserError(
                f"Cannot keep MicroPython in {path.parent}: {error.strerror}. Make that folder "
                f"writable, or do without it. {otherwise}"
            ) from error
    return path


def _download(name: str, chip: Chip, otherwise: str) -> bytes:
    url = f"{DOWNLOADS}/{name}"
    image = b""
    try:
        with progress_bar(f"Downloading {name}") as show, urlopen(url, timeout=_TIMEOUT_S) as reply:
            size = reply.length
            while len(image) < _LARGEST and (piece := reply.read(1 << 16)):
                image += piece
                if size:
                    show(len(image), size)
        check_image(image, chip)
    except (OSError, HTTPException, ImageError) as error:
        raise UserError(
            f"The download of {url} failed: {getattr(error, 'reason', error)}. Check the internet "
            f"connection and try again, or do it by hand. {otherwise}"
        ) from error
    return image


def _by_hand(chip: Chip) -> str:
    return (
        f"Download the .bin from https://micropython.org/download/{chip.build}/ and name it with "
        "--micropython FILE."
    )


def check_image(image: bytes, chip: Chip) -> int:
    """Accepts only a whole MicroPython for this chip. Returns the size of flash that it needs."""
    if image.lstrip().startswith(b"<"):
        raise ImageError("it is a web page")
    if not image.startswith(_MAGIC):
        raise ImageError("it is not a .bin for an ESP32" if image else "it is empty")
    first_program = _program(image)
    name = CHIP_NAMES.get(int.from_bytes(image[12:14], "little"), "ESP chip of another kind")
    if name != chip.name:
        raise ImageError(f"it is for an {name}")
    if first_program.startswith(_APP_DESCRIPTOR):
        raise ImageError("it is an .app-bin, which has no bootloader")
    flash = b"\xff" * chip.offset + image
    partitions = _partitions(flash)
    first = next((part for part in partitions if part.is_app), None)
    if first is None:
        raise ImageError("its partition table has no application")
    app = _program(flash[first.offset : first.offset + first.size])
    if not _is_micropython(app):
        raise ImageError("it is not MicroPython")
    version = re.search(rb"MicroPython v(\d+)\.(\d+)", app)
    if version and (int(version[1]), int(version[2])) < OLDEST_MICROPYTHON:
        needed = ".".join(map(str, OLDEST_MICROPYTHON))
        raise ImageError(f"it is {version[0].decode()}, and the game needs {needed} or newer")
    # ESP-IDF does not start on a flash that is smaller than the bootloader's header says.
    return max(1 << (20 + (image[3] >> 4)), *(part.offset + part.size for part in partitions))


def starts_micropython(flash: bytes, chip: Chip) -> bool:
    return any(map(_is_micropython, _bootable_apps(flash, chip)))


def has_stranded_files(flash: bytes, chip: Chip) -> bool:
    """Whether a MicroPython that no longer starts has left its files behind.

    A write that was cut short, or went to the wrong offset, never got to make a file system.
    """
    if _bootable_apps(flash, chip) or not _is_micropython(flash):
        return False
    return any(
        flash.startswith(b"littlefs", start + 8) or flash.startswith(b"FAT1", start + 54)
        for start in range(0, len(flash), _SECTOR)
    )


def _is_micropython(code: bytes) -> bool:
    # Other firmware may mention the name, but has no raw REPL.
    return b"MicroPython" in code and b"raw REPL" in code


def _bootable_apps(flash: bytes, chip: Chip) -> list[bytes]:
    # The bootloader's digest is no guide here: flashing tools edit the header that it covers.
    if not flash.startswith(_MAGIC, chip.offset):
        return []
    try:
        partitions = _partitions(flash)
    except ImageError:
        return []
    apps = []
    for part in partitions:
        try:
            if part.is_app:
                apps.append(_program(flash[part.offset : part.offset + part.size]))
        except ImageError:
            continue  # A slot for updates may well be empty.
    return apps


def _partitions(flash: bytes) -> list[_Partition]:
    table = flash[_TABLE : _TABLE + _TABLE_SIZE]
    if len(table) < _TABLE_SIZE:
        raise ImageError(_CUT_OFF)
    partitions = []
    for start in range(0, _TABLE_SIZE, 32):
        magic, kind, offset, size = struct.unpack_from("<2sBxII", table, start)
        if magic == b"\xeb\xeb":
            digest = hashlib.md5(table[:start], usedforsecurity=False).digest()
            if not table.startswith(digest, start + 16):
                raise ImageError(_DAMAGED)
        if magic != b"\xaa\x50":
            break
        partitions.append(_Partition(kind == 0, offset, size))
    if not partitions:
        raise ImageError("it has no partition table")
    return partitions


def _program(data: bytes) -> bytes:
    """The code of the bootloader or application that `data` begins with, verified."""
    if data and not data.startswith(_MAGIC):
        raise ImageError("a part of it is missing")
    try:
        program = ESP32FirmwareImage(io.BytesIO(data))
    except (RuntimeError, TypeError, struct.error) as error:  # how esptool meets an early end
        raise ImageError(_CUT_OFF) from error
    if program.append_digest and program.stored_digest != program.calc_digest:
        raise ImageError(_CUT_OFF if len(program.stored_digest) < 32 else _DAMAGED)
    if not program.append_digest and program.checksum != program.calculate_checksum():
        raise ImageError(_DAMAGED)
    return b"".join(segment.data for segment in program.segments)
