"""Loads the firmware's modules and runs its compiler, to check a file as a board does."""

import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from host_sim.cpython.runtime import load_firmware

MICROPYTHON = "1.29.0"  # the release that the tools install, build with and test on
HAS_COMPILER = find_spec("mpy_cross") is not None  # It has no wheel for Windows on ARM.


class CompileError(Exception):
    """Holds what mpy-cross printed."""


def load(name: str) -> Any:
    """A fresh copy of a firmware module, over fake hardware. The paths it opens are the PC's."""
    return load_firmware(name)


def compile_source(source: bytes, *options: str) -> bytes:
    import mpy_cross

    with tempfile.TemporaryDirectory() as folder:
        target = Path(folder, "module.mpy")
        arguments = (*options, "-o", str(target), "-")
        compiler = mpy_cross.run(*arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        _, complaint = compiler.communicate(source)
        if compiler.returncode:
            raise CompileError(complaint.decode(errors="replace").strip())
        return target.read_bytes()


def version() -> str:
    return str(load("snake").VERSION)


def mode_names() -> list[str]:
    return [mode.name for mode in load("snake.rules.modes").MODES]
