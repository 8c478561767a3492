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


def thrown_away(files: dict[str, bytes]) -> Runtime:
    runtime = Runtime()
    for name, data in files.items():
        path = runtime.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    return runtime
