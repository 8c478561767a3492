"""Gets a checked MicroPython image: the user's file, or the pinned release."""

import tempfile
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

import platformdirs

from tools.board.blank.image import Chip, ImageError, check_image
from tools.board.blank.loader import Board
from tools.board.blank.progress import Progress
from tools.common.errors import UserError
from tools.firmware import MICROPYTHON

DOWNLOADS = "https://micropython.org/resources/firmware"
RELEASE = f"20260824-v{MICROPYTHON}"
_TIMEOUT_S = 30
_LARGEST = 32 << 20  # No more is read: an image is about 2 MB.


def find_image(board: Board, file: Path | None) -> Path:
    path = file or _release(board)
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


def _release(board: Board) -> Path:
    variant = "-UNICORE" if board.single_core else ""
    name = f"{board.chip.build}{variant}-{RELEASE}.bin"
    path = platformdirs.user_cache_path("matrixdeck-snake", appauthor=False) / name
    try:
        check_image(path.read_bytes(), board.chip)
    except (OSError, ImageError):
        _keep(path, _download(name, board.chip))
    return path


def _download(name: str, chip: Chip) -> bytes:
    url = f"{DOWNLOADS}/{name}"
    image = b""
    try:
        with Progress(f"Downloading {name}") as bar, urlopen(url, timeout=_TIMEOUT_S) as reply:
            size = reply.length
            while len(image) < _LARGEST and (piece := reply.read(1 << 16)):
                image += piece
                if size:
                    bar.show(len(image) / size)
        check_image(image, chip)
    except (OSError, HTTPException, ImageError) as error:
        raise UserError(
            f"The download of {url} failed: {getattr(error, 'reason', error)}. Check the internet "
            f"connection and try again, or do it by hand. {_by_hand(chip)}"
        ) from error
    return image


def _keep(path: Path, image: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It arrives by renaming, so that another run never sees half of it.
        with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
            partial = Path(scratch, path.name)
            partial.write_bytes(image)
            partial.replace(path)
    except OSError as error:
        raise UserError(
            f"Cannot keep MicroPython in {path.parent}: {error.strerror}. Make that folder "
            "writable, or name an image with --micropython FILE."
        ) from error


def _by_hand(chip: Chip) -> str:
    return (
        f"Download the .bin from https://micropython.org/download/{chip.build}/ and name it with "
        "--micropython FILE."
    )
