"""The firmware of each release, as VERSION.zip in this folder. `make archive` adds one."""

import atexit
import shutil
import tempfile
from functools import cache
from pathlib import Path

ARCHIVES = Path(__file__).parent


def versions() -> list[str]:
    return sorted(path.stem for path in ARCHIVES.glob("*.zip"))


@cache
def firmware_folder(version: str) -> Path:
    """That release's `firmware/`, unpacked in a folder that lasts until this process ends."""
    folder = Path(tempfile.mkdtemp(prefix=f"matrixdeck-{version}-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    shutil.unpack_archive(ARCHIVES / f"{version}.zip", folder)
    return folder / "firmware"
