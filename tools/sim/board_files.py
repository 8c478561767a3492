"""Where a simulated board keeps its files."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from host_sim.cpython.filesystem import FIRMWARE, AliasedFileSystem, choose_aliases
from host_sim.cpython.runtime import Runtime
from tools.common.errors import UserError
from tools.formats.replay import STORED_IN, STORED_PATH, Replay

_LARGEST_STORED = 8193  # the firmware refuses a file over 8,192 bytes whatever else is in it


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
        folder.mkdir(parents=True, exist_ok=True)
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


def stored_files(folder: Path) -> dict[str, bytes]:
    """What the firmware could read from a claimed folder, by path from the board's root.

    A game is left empty: only its name matters until it is started.
    """
    files = {}
    for path in _stored_paths(folder):
        size = 0 if path.parent.name == "games" else _LARGEST_STORED
        with path.open("rb") as file:
            files[path.relative_to(folder).as_posix()] = file.read(size)
    return files


def _stored_paths(folder: Path) -> Iterator[Path]:
    for name in STORED_IN:
        for path in sorted((folder / name).iterdir()) if (folder / name).is_dir() else ():
            if STORED_PATH.fullmatch(f"{name}/{path.name}") and path.is_file():
                yield path


def runtime_for(plan: Replay, folder: Path | None) -> Runtime:
    """With no folder, the board has the plan's files alone, and keeps nothing."""
    if folder:
        return Runtime(folder)
    aliases = choose_aliases(plan.files)
    files = {aliases[path]: data for path, data in plan.files.items()}
    runtime = thrown_away(files, plan.firmware_folder())
    runtime.aliases = aliases
    runtime.files = AliasedFileSystem(runtime.root, runtime.firmware, aliases)
    return runtime


def thrown_away(files: dict[str, bytes], firmware: Path = FIRMWARE) -> Runtime:
    runtime = Runtime(firmware=firmware)
    for name, data in files.items():
        path = runtime.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    return runtime
