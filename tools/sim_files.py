"""Where a simulated board keeps its files."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import filelock
import platformdirs

from host_sim.cpython.runtime import Runtime
from tools.errors import UserError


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
    for name in ("saves", "levels", "skins"):
        path = folder / name
        try:
            if path.is_dir():
                if name == "saves":
                    tempfile.TemporaryFile(dir=path).close()
                for path in sorted((folder / name).iterdir()):
                    if path.is_file() and not path.name.startswith("."):
                        path.open("r+b" if name == "saves" else "rb").close()
        except OSError as error:
            raise UserError(
                f"Cannot {'read and write' if name == 'saves' else 'read'} {path}: "
                f"{error.strerror}. Change its permissions, or name another folder with --data."
            ) from error


def thrown_away(files: dict[str, bytes]) -> Runtime:
    runtime = Runtime()
    for name, data in files.items():
        path = runtime.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    return runtime
