"""Real MicroPython, with the simulator and the tests' own modules importable."""

from pathlib import Path

from tools.bench import jobs
from tools.bench.jobs import ROOT, run_micropython

__all__ = ["ROOT", "run_micropython", "run_wasm"]

_IMPORTABLE = ("firmware", "host_sim/portable", "tests/on_micropython", "tests/support")


def run_wasm(runtime, script, *arguments, importable=_IMPORTABLE, timeout=120):
    """Runs `script`, a file of the project or a Path. A Path argument becomes a copy in memory."""
    folders = {f"/project/{name}": str(ROOT / name) for name in importable}
    argv = []
    for number, argument in enumerate((ROOT / script, *arguments)):
        if isinstance(argument, Path):
            folder = argument if argument.is_dir() else argument.parent
            folders[f"/{number}"] = str(folder)
            argument = f"/{number}" if argument == folder else f"/{number}/{argument.name}"
        argv.append(str(argument))
    return jobs.run_wasm(runtime, folders, argv, timeout)
