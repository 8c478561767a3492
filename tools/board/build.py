"""Turns firmware/ into the files that go on a board."""

import re
import subprocess
from pathlib import Path

import mpy_cross

from host_sim.cpython import filesystem
from tools.errors import UserError

FIRMWARE = filesystem.FIRMWARE
MPY_VERSION = 6
_CONST_IMPORT = re.compile(rb"^from micropython import const(?=\r?$)", re.MULTILINE)
_TYPE_IMPORTS = re.compile(rb"^TYPE_CHECKING = False(\r?\n)if TYPE_CHECKING:", re.MULTILINE)


def compile_firmware(destination: Path) -> None:
    """Write the firmware with its modules as bytecode; main.py and data files stay as they are."""
    for name, data in read_files(FIRMWARE).items():
        target = destination / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".py") and name != "main.py":
            _compile(name, data, target.with_suffix(".mpy"))
        else:
            target.write_bytes(data)


def read_files(folder: Path) -> dict[str, bytes]:
    """Every file, by its path as a board spells it, without what editors and CPython leave."""
    paths = sorted(path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if not any(part.startswith((".", "__pycache__")) or part[-1] == "~" for part in path.parts)
    }


def _compile(name: str, source: bytes, target: Path) -> None:
    # -s sets the name in tracebacks. The module's own is interned anyway, so it costs no heap.
    module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
    arguments = ("-s", module, "-o", str(target), "-")
    compiler = mpy_cross.run(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
    _, complaint = compiler.communicate(_without_idle_imports(source))
    if compiler.returncode:
        raise UserError(f"firmware/{name} does not compile:\n{complaint.decode().strip()}")


def _without_idle_imports(source: bytes) -> bytes:
    """Those for types never run, and the compiler knows `const`. Lines keep their numbers."""
    return _TYPE_IMPORTS.sub(rb"\1if False:", _CONST_IMPORT.sub(b"", source))
