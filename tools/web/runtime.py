"""Finds MicroPython's official WebAssembly build, which is fetched once with npm."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import platformdirs

from tools.common.errors import UserError
from tools.common.files import replacing
from tools.firmware import MICROPYTHON

RELEASE = f"{MICROPYTHON}-6"
PACKAGE = f"@micropython/micropython-webassembly-pyscript@{RELEASE}"
SHA256 = {
    "micropython.mjs": "26cc7a99064a16518ab9a695e848efb248bfce504aee56ae73b2af35f3dcbf8b",
    "micropython.wasm": "d5913c9327072e71d3e7a2e9384ea326f7d784bcc2f50a01b602c52bd2bdcafd",
}
_TIMEOUT_S = 120


def find_runtime() -> Path:
    """The folder that holds micropython.mjs and micropython.wasm."""
    folder = platformdirs.user_cache_path("matrixdeck-snake", appauthor=False) / f"wasm-{RELEASE}"
    try:
        kept = {name: (folder / name).read_bytes() for name in SHA256 if (folder / name).is_file()}
        if not _is_complete(kept):
            _fetch(folder)
    except OSError as error:
        raise UserError(
            f"Cannot keep MicroPython in {folder}: {error.strerror}. Make that folder writable."
        ) from error
    return folder


def _is_complete(files: dict[str, bytes]) -> bool:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()} == SHA256


def _fetch(folder: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise UserError(
            f"npm is needed, once, to fetch MicroPython for the browser ({PACKAGE}). "
            "Install Node.js, which comes with npm, and try again."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        _download(npm, Path(scratch))
        files = _unpack(Path(scratch))
    if not _is_complete(files):
        raise UserError(
            f"What npm fetched as {PACKAGE} has the wrong checksum. "
            "Check `npm config get registry`, run `npm cache verify`, and try again."
        )
    for name, data in files.items():
        with replacing(folder / name) as file:
            file.write(data)


def _download(npm: str, folder: Path) -> None:
    command = [npm, "pack", "--ignore-scripts", "--fetch-retries=0", "--loglevel=error", PACKAGE]
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, errors="replace", timeout=_TIMEOUT_S
        )
    except subprocess.TimeoutExpired:
        problem = f"no answer in {_TIMEOUT_S} s"
    else:
        if done.returncode == 0:
            return
        problem = done.stderr.strip().partition("\n")[0] or f"exit code {done.returncode}"
    raise UserError(
        f"npm could not fetch {PACKAGE} ({problem}). "
        "Connect to the internet and try again; it is needed only once."
    )


def _unpack(folder: Path) -> dict[str, bytes]:
    """A damaged archive gives no files."""
    try:
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in SHA256}
            return {name: member.read() for name, member in members.items() if member}
    except (StopIteration, KeyError, EOFError, tarfile.TarError):
        return {}
