"""Finds MicroPython's WebAssembly build and the page's libraries, fetched once with npm."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

import platformdirs

from tools.common.errors import UserError
from tools.common.files import replacing
from tools.firmware import MICROPYTHON

RELEASE = f"{MICROPYTHON}-6"
EDITOR_RELEASE = "5.65.20"  # version 6 would need a bundler
_TIMEOUT_S = 120


class Package(NamedTuple):
    title: str
    spec: str  # as npm takes it
    folder: str  # in the user's cache
    sha256: dict[str, str]  # of each file that we use, by its path in the package


RUNTIME = Package(
    "MicroPython",
    f"@micropython/micropython-webassembly-pyscript@{RELEASE}",
    f"wasm-{RELEASE}",
    {
        "micropython.mjs": "26cc7a99064a16518ab9a695e848efb248bfce504aee56ae73b2af35f3dcbf8b",
        "micropython.wasm": "d5913c9327072e71d3e7a2e9384ea326f7d784bcc2f50a01b602c52bd2bdcafd",
    },
)
EDITOR = Package(
    "CodeMirror",
    f"codemirror@{EDITOR_RELEASE}",
    f"codemirror-{EDITOR_RELEASE}",
    {
        "LICENSE": "168a4becc968f5001e2ee2e0291b6e4daabafc1894a11ade1e11d56e96096e07",
        "lib/codemirror.css": "eb494ea972d2661ef86f7f6ac656dd6786d721e49c9c1b46e1eb967e4b6f9bf3",
        "lib/codemirror.js": "8e8b5e3cc4be7530a9b6b624bce95ff966cd667283005a103739fe37d3bdd97c",
        "mode/python/python.js": "19a59ca387addb04e95002c9adbe2b8c231427ce49369ac537107e3088a6947c",
    },
)
ESPTOOL = Package(
    "esptool-js",
    "esptool-js@0.7.0",
    "esptool-js-0.7.0",
    {
        "LICENSE": "1c25f29242785d63e9adb0be7fdc137551dfbbc0756b622fcd26d9cd7de3a4f3",
        "bundle.js": "00ebe6fb0b202976d3e2a3c6b9a6bd438c26a81d2af6739c95ac276a64c1a84e",
    },
)
PAKO = Package(  # esptool-js's bundle holds its code, but not its licence
    "pako",
    "pako@2.1.0",
    "pako-2.1.0",
    {"LICENSE": "a04665b3b2de56c66730c1f720f528175739e4104f79073614aa611da1e85539"},
)
MD5 = Package(  # browsers have no MD5, and a board verifies its flash with nothing else
    "js-md5",
    "js-md5@0.8.3",
    "js-md5-0.8.3",
    {
        "LICENSE.txt": "ac52bd3e7b6e3155c416a6d875c5738fa2c315015fca5a70b21b6863662abd67",
        "src/md5.js": "e2d6d6818e2d63adc7c7e7aa13e445cd2c65da05f313ea6c9f54ee4e35733f0f",
    },
)


def find_runtime() -> Path:
    """The folder that holds micropython.mjs and micropython.wasm."""
    return find_package(RUNTIME)


def find_package(package: Package) -> Path:
    """The folder that holds its files."""
    folder = platformdirs.user_cache_path("matrixdeck-snake", appauthor=False) / package.folder
    try:
        names = [name for name in package.sha256 if (folder / name).is_file()]
        if _checksums({name: (folder / name).read_bytes() for name in names}) != package.sha256:
            _fetch(package, folder)
    except OSError as error:
        raise UserError(
            f"Cannot keep {package.title} in {folder}: {error.strerror}. Make that folder writable."
        ) from error
    return folder


def _checksums(files: dict[str, bytes]) -> dict[str, str]:
    return {name: hashlib.sha256(data).hexdigest() for name, data in files.items()}


def _fetch(package: Package, folder: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise UserError(
            f"npm is needed, once, to fetch {package.title} for the browser ({package.spec}). "
            "Install Node.js, which comes with npm, and try again."
        )
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        _download(npm, package, Path(scratch))
        files = _unpack(package, Path(scratch))
    if _checksums(files) != package.sha256:
        raise UserError(
            f"What npm fetched as {package.spec} has the wrong checksum. "
            "Check `npm config get registry`, run `npm cache verify`, and try again."
        )
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with replacing(folder / name) as file:
            file.write(data)


def _download(npm: str, package: Package, folder: Path) -> None:
    options = ["--ignore-scripts", "--fetch-retries=0", "--loglevel=error"]
    command = [npm, "pack", *options, package.spec]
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
        f"npm could not fetch {package.spec} ({problem}). "
        "Connect to the internet and try again; it is needed only once."
    )


def _unpack(package: Package, folder: Path) -> dict[str, bytes]:
    """A damaged archive gives no files."""
    try:
        with tarfile.open(next(folder.glob("*.tgz"))) as archive:
            members = {name: archive.extractfile(f"package/{name}") for name in package.sha256}
            return {name: member.read() for name, member in members.items() if member}
    except (StopIteration, KeyError, EOFError, tarfile.TarError):
        return {}
