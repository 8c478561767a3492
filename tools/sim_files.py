"""Where a simulated board keeps its files."""

import tempfile
from pathlib import Path

import platformdirs

from host_sim.cpython.runtime import Runtime
from tools.errors import UserError


def user_folder() -> Path:
    return platformdirs.user_data_path("matrixdeck-snake", appauthor=False)


def kept_in(folder: Path) -> Runtime:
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
    return Runtime(folder)


def thrown_away(files: dict[str, bytes]) -> Runtime:
    runtime = Runtime()
    for name, data in files.items():
        path = runtime.root / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
    return runtime
