"""Turns firmware/ into the files that go on a board."""

import re
import subprocess
import tempfile
from pathlib import Path

import mpy_cross

from host_sim.cpython import filesystem
from tools.common.errors import UserError
from tools.common.files import walk

FIRMWARE = filesystem.FIRMWARE
MPY_VERSION = 6
_CONST_IMPORT = re.compile(rb"^from micropython import const(?=\r?$)", re.MULTILINE)
_TYPE_IMPORTS = re.compile(rb"^TYPE_CHECKING = False(\r?\n)if TYPE_CHECKING:", re.MULTILINE)


def compile_firmware(destination: Path) -> None:
    """Write the firmware with its modules as bytecode; main.py and data files stay as they are."""
    for name, data in read_files(FIRMWARE).items():
        target = destination / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if is_module(name):
            target.with_suffix(".mpy").write_bytes(bytecode(name, data))
        else:
            target.write_bytes(data)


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
    """Those for types never run, and the compiler knows `const`. Lines keep their numbers."""
    return _TYPE_IMPORTS.sub(rb"\1if False:", _CONST_IMPORT.sub(b"", source))
