"""Turns firmware/ into the files that go on a board."""

import subprocess
from pathlib import Path

import mpy_cross

from host_sim.cpython import filesystem
from tools.errors import UserError

FIRMWARE = filesystem.FIRMWARE
MPY_VERSION = 6


def compile_firmware(destination: Path) -> None:
    """Write the firmware with its modules as bytecode; main.py and data files stay as they are."""
    for name, data in read_files(FIRMWARE).items():
        target = destination / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".py") and name != "main.py":
            _compile(name, target.with_suffix(".mpy"))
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


def _compile(name: str, target: Path) -> None:
    # -s sets the name shown in tracebacks, which would otherwise be a path on this PC.
    arguments = ("-s", name, "-o", str(target), str(FIRMWARE / name))
    compiler = mpy_cross.run(*arguments, stderr=subprocess.PIPE, text=True)
    _, complaint = compiler.communicate()
    if compiler.returncode:
        raise UserError(f"firmware/{name} does not compile:\n{complaint.strip()}")
