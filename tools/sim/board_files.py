"""Where a simulated board keeps its files."""

import os
import posixpath
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

import filelock
import platformdirs

from host_sim.cpython.filesystem import FIRMWARE, AliasedFileSystem, choose_aliases
from host_sim.cpython.reads import Reads
from host_sim.cpython.runtime import Runtime
from host_sim.portable.formats.addon_reader import AddonError, parse_addon
from tools import firmware as working_firmware
from tools.common.errors import UserError
from tools.formats.replay import STORED_IN, STORED_PATH, Replay
from tools.formats.user_files import ADDON_KINDS, SUFFIXES

_CRASH_LOG = "crash.log"  # The firmware only adds to it, and its tracebacks name the PC's folders.


def user_folder() -> Path:
    return platformdirs.user_data_path("matrixdeck-snake", appauthor=False)


@contextmanager
def claimed(folder: Path | None) -> Iterator[None]:
    """Keeps other simulators out, since each would write its saves over the other's.

    The system holds the lock, so it ends with the process, however that ends.
    """
    with ExitStack() as stack:
        if folder:
            _prepare(folder)
            _check_contents(folder)
            lock = filelock.FileLock(folder / ".lock", blocking=False)
            # A file system that has no locks is no reason not to play.
            with suppress(NotImplementedError, OSError):
                try:
                    stack.enter_context(lock)
                except filelock.Timeout as error:
                    raise UserError(
                        f"{folder} is in use by another simulator. "
                        "Close that one, or name another folder with --data."
                    ) from error
        yield


def _prepare(folder: Path) -> None:
    """Finds out now whether saving will work, and not after the first high score."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise UserError(
            f"Cannot keep the board's files in {folder}: {cause}. "
            "Name a folder that you can write to with --data."
        ) from error


def _check_contents(folder: Path) -> None:
    """The game would blame the board's flash for what is a matter of the PC's permissions."""
    saves = path = folder / "saves"
    if saves.is_file():
        raise UserError(f"{saves} must be a folder. Rename it, or name another folder with --data.")
    try:
        if saves.is_dir():
            tempfile.TemporaryFile(dir=saves).close()
        for path in _stored_paths(folder):
            path.open("r+b" if path.parent == saves else "rb").close()
    except OSError as error:
        # A temporary file's name would mean nothing to the user.
        name = error.filename if os.path.lexists(error.filename or "") else path
        raise UserError(
            f"Cannot use {name}: {error.strerror}. "
            "Change its permissions, or name another folder with --data."
        ) from error


def files_to_carry(reads: Reads) -> dict[str, bytes]:
    """What a recording needs of the board's files, by path from the board's root."""
    folders = {str(folder) for path in reads.files for folder in PurePosixPath(path).parents}
    files = {}
    for path, data in sorted(reads.files.items()):
        if not STORED_PATH.fullmatch(path) or path in folders or path == _CRASH_LOG:
            continue
        folder = posixpath.dirname(path)
        kind = folder.removesuffix("s")
        if kind in SUFFIXES and path not in reads.seen_by_user_code:
            if path.lower().endswith(SUFFIXES[kind]):  # The firmware passes over other names.
                files[path] = b"" if _is_skipped(kind, data) else data
        elif folder or path in reads.opened or data:  # deck.save() lists the root, to find /saves.
            files[path] = data
    return files


def _is_skipped(kind: str, data: bytes) -> bool:
    """Notes that lie among the levels are skipped just as an empty file is."""
    if kind not in ADDON_KINDS or not data:
        return False
    try:
        parse_addon(working_firmware.load, kind, data, kind)
    except Exception as error:
        # A crash report needs the file that makes the firmware's reader raise anything else.
        return isinstance(error, AddonError)
    return False


def _stored_paths(folder: Path) -> Iterator[Path]:
    for name in STORED_IN:
        if not (folder / name).is_dir():
            continue
        for path in sorted((folder / name).iterdir()):
            if STORED_PATH.fullmatch(f"{name}/{path.name}") and path.is_file():
                yield path


def runtime_for(script: Replay, folder: Path | None) -> Runtime:
    """With no folder, the board has the script's files alone, and keeps nothing."""
    if folder:
        return Runtime(folder)
    aliases = choose_aliases(script.files)
    files = {aliases[path]: data for path, data in script.files.items()}
    runtime = thrown_away(files, script.firmware_folder())
    runtime.aliases = aliases
    runtime.files = AliasedFileSystem(runtime.root, runtime.firmware, aliases)
    return runtime


def thrown_away(files: dict[str, bytes], firmware: Path = FIRMWARE) -> Runtime:
    runtime = Runtime(firmware=firmware)
    for name, data in files.items():
        path = runtime.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return runtime
