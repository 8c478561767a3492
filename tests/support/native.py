"""Runs Python code on real MicroPython: the 64-bit unix port, or the 32-bit WebAssembly build."""

import json
import os
import subprocess
from pathlib import Path

from host_sim.cpython.filesystem import FIRMWARE

ROOT = FIRMWARE.parent
_IMPORTABLE = ("firmware", "host_sim/portable", "tests/on_micropython", "tests/support")


def run_micropython(micropython, *arguments):
    return _output_of(micropython, *map(str, arguments))


def run_wasm(runtime, script, *arguments):
    """Runs `script`, a file of the project or a Path, under Node.js and returns its output.

    An argument that is a Path becomes a copy in memory of that file's or folder's contents.
    This build collects garbage only while JavaScript has control. So a script that runs long, or
    measures the heap, leaves a generator in its global `slices`, which is then run to its end:
    `gc.collect()` takes effect at the next `yield`.
    """
    folders = {f"/project/{name}": str(ROOT / name) for name in _IMPORTABLE}
    argv = []
    for number, argument in enumerate((ROOT / script, *arguments)):
        if isinstance(argument, Path):
            folder = argument if argument.is_dir() else argument.parent
            folders[f"/{number}"] = str(folder)
            argument = f"/{number}" if argument == folder else f"/{number}/{argument.name}"
        argv.append(str(argument))
    path = ["/project", "/project/firmware"]
    job = {"runtime": str(runtime), "folders": folders, "path": path, "argv": argv}
    return _output_of("node", Path(__file__).with_name("run_wasm.mjs"), json.dumps(job))


def _output_of(*command):
    result = subprocess.run(
        command,
        env={**os.environ, "MICROPYPATH": f"{ROOT}:{FIRMWARE}"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout
