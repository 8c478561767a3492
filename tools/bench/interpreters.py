"""Runs Python code on real MicroPython: the 64-bit unix port, or the 32-bit WebAssembly build."""

import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from host_sim.cpython.filesystem import FIRMWARE
from tools.common.errors import UserError

ROOT = FIRMWARE.parent


def run_micropython(micropython: Path, *arguments: object, timeout: float | None = 120) -> str:
    return _output_of([micropython, *arguments], timeout)


def run_wasm(
    runtime: Path,
    script: Path | str,
    *arguments: object,
    importable: Iterable[str] = (),
    timeout: float | None = 120,
) -> str:
    """Runs `script`, a file of the project or a Path, under Node.js and returns its output.

    An argument that is a Path becomes a copy in memory of that file's or folder's contents, as do
    the project's folders that are named in `importable`.
    This build collects garbage only while JavaScript has control. So a script that runs long, or
    measures the heap, leaves a generator in its global `slices`, which is then run to its end:
    `gc.collect()` takes effect at the next `yield`.
    """
    folders = {f"/project/{name}": str(ROOT / name) for name in importable}
    argv = []
    for number, argument in enumerate((ROOT / script, *arguments)):
        if isinstance(argument, Path):
            folder = argument if argument.is_dir() else argument.parent
            folders[f"/{number}"] = str(folder)
            argument = f"/{number}" if argument == folder else f"/{number}/{argument.name}"
        argv.append(str(argument))
    path = ["/project", "/project/firmware"]
    job = {"runtime": str(runtime), "folders": folders, "path": path, "argv": argv}
    return _output_of(["node", Path(__file__).with_name("run_wasm.mjs"), json.dumps(job)], timeout)


def _output_of(command: list[object], timeout: float | None) -> str:
    result = subprocess.run(
        [str(part) for part in command],
        env={**os.environ, "MICROPYPATH": f"{ROOT}:{FIRMWARE}"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    if result.returncode:
        raise UserError(f"MicroPython stopped:\n{result.stdout[-2000:]}{result.stderr}".strip())
    return result.stdout
