"""Runs Python code on real MicroPython."""

import os
import subprocess

from host_sim.cpython.filesystem import FIRMWARE

ROOT = FIRMWARE.parent


def run_micropython(micropython, *arguments):
    result = subprocess.run(
        [micropython, *map(str, arguments)],
        env={**os.environ, "MICROPYPATH": f"{ROOT}:{FIRMWARE}"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr
    return result.stdout
