"""Measure the firmware's speed and memory, and print them as a Markdown table with their targets.

Without --port it runs on MicroPython's unix port, and on the 32-bit build under Node.js. With
--port the timing and heap rows run on that board. Nothing is stored on it, its saves are not
touched, no pin is driven, and it restarts afterwards.
A row that misses its target is an error only with --strict.
"""

import argparse
import platform
import shutil
import tempfile
from pathlib import Path

from tools import firmware
from tools.bench import jobs, plan
from tools.bench.rows import Row, shortfalls, table
from tools.board.connection import visit
from tools.common.errors import UserError
from tools.common.wording import IN_CHECKOUT, command_in_checkout
from tools.toolchain import find_micropython
from tools.web.runtime import find_runtime

_MICROPYTHON = "'MicroPython %d.%d.%d' % sys.implementation.version[:3]"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", help="measure on the board at this serial port, not on the PC")
    parser.add_argument("--quick", action="store_true", help="shorter runs, rougher figures")
    parser.add_argument(
        "--strict", action="store_true", help="fail if a row misses its target or is not measured"
    )


def run(args: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory() as folder:
        compiled = Path(folder)
        jobs.compile_all(compiled)
        where, rows = _on_board(compiled, args) if args.port else _on_pc(compiled, args)
    print(f"MatriXDeck Snake {firmware.version()}, measured on {where}.")
    if args.quick:
        print("This was a quick run, with fewer batches and passes than a full one.")
    print(f"\n{table(rows)}", flush=True)
    if args.strict and (lines := shortfalls(rows)):
        raise UserError("\n  ".join(["These rows do not hold:", *lines]))
    return 0


def _on_pc(compiled: Path, args: argparse.Namespace) -> tuple[str, list[Row]]:
    micropython = find_micropython()
    if not micropython:
        make = f"{command_in_checkout('bench')} installs it, except on Windows"
        advice = make if IN_CHECKOUT else "Put it on PATH"
        raise UserError(
            f"The benchmark needs MicroPython's unix port. {advice}. "
            "Or measure a board, with --port."
        )
    version = jobs.run_micropython(micropython, "-c", f"import sys; print({_MICROPYTHON})").strip()
    unix = jobs.Unix(compiled, micropython)
    rows = plan.on_pc(unix, _wasm(compiled), plan.QUICK if args.quick else plan.FULL)
    return f"a PC ({platform.system()} {platform.machine()}), {version}", rows


def _wasm(compiled: Path) -> jobs.Wasm | str:
    if not shutil.which("node"):
        return "the 32-bit MicroPython needs Node.js on PATH"
    try:
        return jobs.Wasm(compiled, find_runtime())
    except UserError as error:
        return " ".join(str(error).split())


def _on_board(compiled: Path, args: argparse.Namespace) -> tuple[str, list[Row]]:
    with visit(args.port) as board:
        board.exec("import gc")
        name, version, heap = board.eval(
            f"(os.uname().machine, {_MICROPYTHON}, gc.mem_free() + gc.mem_alloc())"
        )
        effort = plan.QUICK_ON_BOARD if args.quick else plan.ON_BOARD
        rows = plan.on_board(jobs.Board(compiled, board), effort)
    return f"{name}, {heap // 1024} KB of heap, {version}", rows
