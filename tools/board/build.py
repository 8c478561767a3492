"""Turns firmware/ into the files that go on a board."""

import re
import struct
import subprocess
import tempfile
import zlib
from collections import defaultdict
from importlib.util import find_spec
from itertools import accumulate
from pathlib import Path, PurePosixPath

from host_sim.cpython import filesystem
from tools.common.errors import UserError
from tools.common.files import walk

FIRMWARE = filesystem.FIRMWARE
MPY_VERSION = 6
HAS_COMPILER = find_spec("mpy_cross") is not None  # It has no wheel for Windows on ARM.
_CONST_IMPORT = re.compile(rb"^from micropython import const(?=\r?$)", re.MULTILINE)
_TYPE_IMPORTS = re.compile(rb"^TYPE_CHECKING = False(\r?\n)if TYPE_CHECKING:", re.MULTILINE)


def compile_firmware(destination: Path, source: Path | None = None) -> None:
    """Write the firmware with its modules as bytecode; main.py and data files stay as they are."""
    for name, data in read_files(source or FIRMWARE).items():
        target = destination / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if is_module(name):
            target.with_suffix(".mpy").write_bytes(bytecode(name, data))
            continue
        if name == "main.py":
            bytecode(name, data)  # only to find syntax errors: a board starts it from source
        target.write_bytes(data)


def top_modules() -> list[str]:
    """The firmware's importable files and packages, such as plain_text.py and snake."""
    names = filter(is_module, read_files(filesystem.FIRMWARE))
    return sorted({name.partition("/")[0] for name in names})


def pack(files: dict[str, bytes]) -> bytes:
    """Joins files into the one that scripts/launcher.py mounts, and whose format it describes."""
    folders: dict[str, set[str]] = defaultdict(set)
    for name in files:
        path = PurePosixPath("/", name)
        for entry in (path, *path.parents[:-1]):
            folders[str(entry.parent).rstrip("/") + "/"].add(entry.name)
    contents = {folder: "\n".join(sorted(names)).encode() for folder, names in folders.items()}
    contents |= {f"/{name}": data for name, data in files.items()}

    keys = [struct.pack("<I", zlib.crc32(path.encode())) for path in contents]
    index = b"".join(keys)
    for number, (name, key) in enumerate(zip(contents, keys, strict=True)):
        if index.find(key) != 4 * number:
            raise UserError(f"firmware{name} has the same checksum as another path. Rename it.")
    starts = accumulate(map(len, contents.values()), initial=8 * len(keys) + 8)
    header = struct.pack("<I", len(keys)) + index + struct.pack(f"<{len(keys) + 1}I", *starts)
    return header + b"".join(contents.values())


def is_module(name: str) -> bool:
    return name.endswith(".py") and name != "main.py"


def list_files(folder: Path) -> list[Path]:
    """Every file, without what editors and CPython leave."""
    paths = sorted(path.relative_to(folder) for path in walk(folder) if path.is_file())
    return [
        folder / path
        for path in paths
        if not any(part == "__pycache__" or part[-1] == "~" for part in path.parts)
    ]


def read_files(folder: Path) -> dict[str, bytes]:
    """Each by its path as a board spells it."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in list_files(folder)}


def bytecode(name: str, source: bytes) -> bytes:
    if not HAS_COMPILER:
        raise UserError("This needs mpy-cross, which is not installed. Try: pip install mpy-cross")
    import mpy_cross

    # -s sets the name in tracebacks. The module's own is interned anyway, so it costs no heap.
    module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, "module.mpy")
        arguments = ("-s", module, "-o", str(target), "-")
        compiler = mpy_cross.run(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        _, complaint = compiler.communicate(_without_unused_imports(source))
        if compiler.returncode:
            text = complaint.decode(errors="replace").replace("<stdin>", str(FIRMWARE / name))
            raise UserError(f"firmware/{name} does not compile:\n{text.strip()}")
        return target.read_bytes()


def _without_unused_imports(source: bytes) -> bytes:
    """Drops the imports of types and of `const`, which bytecode never needs. Keeps line numbers."""
    return _TYPE_IMPORTS.sub(rb"\1if False:", _CONST_IMPORT.sub(b"", source))
