"""Which jobs make up the benchmark, and how long each runs."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from tools.bench import rows
from tools.bench.jobs import Machine
from tools.bench.latency import worst_latency_ms
from tools.bench.rows import Result, Row

PANELS = ("serial", "scanned", "ws2812")
_LONG = [32, 16, 500]
_LARGE = [[80, 64, 3], [80, 64, 500], [80, 64, 5000]]


@dataclass(frozen=True)
class Effort:
    rounds: int  # of interleaved batches
    passes: int  # in each stretch of play
    repeats: int  # of each stretch
    games: int = 0
    latency_step_ms: int = 1


FULL = Effort(rounds=300, passes=4000, repeats=7, games=200)
QUICK = Effort(rounds=100, passes=1500, repeats=4, games=4, latency_step_ms=7)
ON_BOARD = Effort(rounds=5, passes=1000, repeats=2)
QUICK_ON_BOARD = Effort(rounds=2, passes=200, repeats=2)


def on_pc(unix: Machine, wasm: Machine | str, effort: Effort) -> list[Row]:
    """In place of the 32-bit build, `wasm` may be the reason why there is none."""
    table, stretches = _timing_rows(unix, effort)  # first, while nothing else of ours runs
    table.append(rows.allocation_row(64, stretches))
    _say("allocation, the heap, the stick and the autopilot")
    cores = os.cpu_count() or 1
    seeds = list(range(1, effort.games + 1))
    with ThreadPoolExecutor(cores) as pool:
        small = pool.submit(_32_bit_rows, wasm, effort)
        flights = [pool.submit(unix.run, "flights", seeds[core::cores]) for core in range(cores)]
        latencies = [
            worst_latency_ms(kind, effort.latency_step_ms) for kind in ("serial", "ws2812")
        ]
        games = [game for flight in flights for game in flight.result()]
        return [*table, *small.result(), *rows.latency_rows(*latencies), rows.autopilot_row(games)]


def on_board(board: Machine, effort: Effort) -> list[Row]:
    table, _ = _timing_rows(board, effort)
    _say("the heap")
    return table + _heap_rows(board)


def _timing_rows(machine: Machine, effort: Effort) -> tuple[list[Row], list[Result]]:
    _say("moves")
    (us,) = machine.run("moves", effort.rounds)
    ((long, *large),) = machine.run("scaling", effort.rounds, [_LONG, *_LARGE])
    stretches = []
    for panel in PANELS:
        _say(f"every mode on the {panel} panel")
        stretches += machine.run("passes", panel, effort.passes, effort.repeats)
    table = rows.move_rows(us) + rows.scaling_rows(us, long, large) + rows.pass_rows(us, stretches)
    return table, stretches


def _32_bit_rows(wasm: Machine | str, effort: Effort) -> list[Row]:
    if isinstance(wasm, str):
        return [
            Row(rows.ALLOCATED.format(bits=32), f"not measured: {wasm}", rows.NO_BYTES),
            Row(rows.LIVE_HEAP.format(bits=32), f"not measured: {wasm}", rows.HEAP_TARGET),
        ]
    stretches = [found for panel in PANELS for found in wasm.run("passes", panel, effort.passes, 0)]
    return [rows.allocation_row(32, stretches), *_heap_rows(wasm)]


def _heap_rows(machine: Machine) -> list[Row]:
    return rows.heap_rows([tour for panel in PANELS for tour in machine.run("heap", panel)])


def _say(subject: str) -> None:
    print(f"Measuring {subject}...", file=sys.stderr, flush=True)
