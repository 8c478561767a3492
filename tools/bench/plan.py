"""Which jobs make up the benchmark, and how long each runs."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain
from typing import Any

from tools.bench import rows
from tools.bench.bus import worst_bus_us
from tools.bench.jobs import Machine, OutOfMemoryError
from tools.bench.latency import worst_latency_ms
from tools.bench.rows import Result, Row

PANELS = ("serial", "scanned", "ws2812")
SLOW_BUS_PANELS = ("max7219", "ssd1306", "sh1106")  # judged by their time on the bus
_PASS_MS = 4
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
    table += rows.load_rows(*unix.run("loads"))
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
        waits = [*rows.latency_rows(*latencies), *_slow_bus_rows(effort)]
        games = [game for flight in flights for game in flight.result()]
        return [*table, *small.result(), *waits, rows.autopilot_row(games)]


def on_board(board: Machine, effort: Effort) -> list[Row]:
    table, _ = _timing_rows(board, effort)
    unfit: list[Row] = []
    usual, *others = (
        _measure(f"the heap with the {panel} panel", unfit, board, "heap", panel)
        for panel in PANELS
    )
    if usual:
        table += rows.heap_rows([*usual, *chain(*others)])
    return table + unfit


def _slow_bus_rows(effort: Effort) -> list[Row]:
    return rows.slow_bus_rows(
        {panel: worst_latency_ms(panel, effort.latency_step_ms) for panel in SLOW_BUS_PANELS},
        {panel: worst_bus_us(panel, effort.passes * _PASS_MS) for panel in SLOW_BUS_PANELS},
    )


def _timing_rows(machine: Machine, effort: Effort) -> tuple[list[Row], list[Result]]:
    table: list[Row] = []
    moves = _measure("moves and passes", table, machine, "moves", effort.rounds)
    if not moves:  # the rest are ratios to these
        return table, []
    (us,) = moves
    table += rows.move_rows(us)
    for (long,) in _measure("length 500", table, machine, "scaling", effort.rounds, [_LONG]):
        table.append(rows.long_snake_row(us, long))
    for large in _measure("ten times the cells", table, machine, "scaling", effort.rounds, _LARGE):
        table.append(rows.large_field_row(large))
    stretches, menus = [], []
    for panel in PANELS:
        job = ("passes", panel, effort.passes, effort.repeats)
        stretches += _measure(f"every mode on the {panel} panel", table, machine, *job)
        job = ("menus", panel, effort.passes, effort.repeats)
        menus += _measure(f"the menus on the {panel} panel", table, machine, *job)
    if stretches:
        table += rows.pass_rows(us, stretches)
    played = {stretch["panel"] for stretch in stretches}
    if menus := [menu for menu in menus if menu["panel"] in played]:
        table.append(rows.menu_row(menus, stretches))
    return table, stretches


def _measure(subject: str, table: list[Row], machine: Machine, *job: Any) -> list[Any]:
    """The job's results. If it does not fit the heap there are none, and the table says so."""
    _say(subject)
    try:
        return machine.run(*job)
    except OutOfMemoryError:
        table.append(Row(subject.capitalize(), "not measured: the board ran out of memory"))
        return []


def _32_bit_rows(wasm: Machine | str, effort: Effort) -> list[Row]:
    if isinstance(wasm, str):
        return [
            Row(rows.ALLOCATED.format(bits=32), f"not measured: {wasm}", rows.NO_BYTES),
            Row(rows.LIVE_HEAP.format(bits=32), f"not measured: {wasm}", rows.HEAP_TARGET),
        ]
    panels = PANELS + SLOW_BUS_PANELS
    stretches = [found for panel in panels for found in wasm.run("passes", panel, effort.passes, 0)]
    tours = {panel: wasm.run("heap", panel)[0] for panel in panels}
    return [
        rows.allocation_row(32, stretches),
        *rows.heap_rows(list(tours.values())),
        *(rows.heap_against_row(tours[panel], tours["ws2812"]) for panel in SLOW_BUS_PANELS),
    ]


def _say(subject: str) -> None:
    print(f"Measuring {subject}...", file=sys.stderr, flush=True)
