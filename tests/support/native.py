"""Real MicroPython, with the simulator and the tests' own modules importable."""

from functools import partial

from tools.bench import jobs
from tools.bench.jobs import ROOT, run_micropython

__all__ = ["ROOT", "run_micropython", "run_wasm"]

_IMPORTABLE = ("firmware", "host_sim/portable", "tests/on_micropython", "tests/support")
run_wasm = partial(jobs.run_wasm, importable=_IMPORTABLE)
