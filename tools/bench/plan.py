"""Which jobs make up the benchmark, and how long each runs."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

from tools.bench import rows
from tools.bench.bus import worst_bus_us
from tools.bench.jobs import Machine
from tools.bench.latency import worst_latency_ms
from tools.bench.rows import Row
from tools.bench.timing import Effort, Runner, Timing, say

PANELS = ("serial", "scanned", "ws2812")
SLOW_BUS_PANELS = ("max7219", "ssd1306", "sh1106")  # judged by their time on the bus too
_PASS_MS = 4

FULL = Effort(passes=4000, repeats=2, sittings=15, rounds=25, games=200)
QUICK = Effort(passes=1500, repeats=2, sittings=15, rounds=20, games=4, latency_step_ms=7)
ON_BOARD = Effort(passes=1000, repeats=1, sittings=2, rounds=3)
QUICK_ON_BOARD = Effort(passes=200, repeats=1, sittings=1, rounds=3)


def on_pc(unix: Machine, wasm: Machine | str, effort: Effort) -> list[Row]:
    """In place of the 32-bit build, `wasm` may be the reason why there is none."""
    helpers = max(1, (os.cpu_count() or 1) - 1)  # a core is left to the timed jobs
    seeds = list(range(1, effort.games + 1))
    pool = ThreadPoolExecutor(helpers)
    try:
        small = pool.submit(_32_bit_rows, wasm, effort)
        flights = [pool.submit(unix.run, "flights", [seed]) for seed in seeds]
        # In a pass, an SH1106 runs the same code as an SSD1306.
        table, stretches = _timing_rows(Runner(unix), (*PANELS, "max7219", "ssd1306"), effort)
        say("loading, the heap, the stick, the buses and the autopilot")
        table += rows.load_rows(*unix.run("loads"))
        table.append(rows.allocation_row(64, stretches))
        latencies = [
            worst_latency_ms(kind, effort.latency_step_ms) for kind in ("serial", "ws2812")
        ]
        waits = [*rows.latency_rows(*latencies), *_slow_bus_rows(effort)]
        games: list[rows.Result] = []
        for seed, flight in reversed(list(zip(seeds, flights, strict=True))):
            # This core is free now, so it takes the games that have not begun, from the last.
            games += unix.run("flights", [seed]) if flight.cancel() else flight.result()
        return [*table, *small.result(), *waits, rows.autopilot_row(games)]
    finally:
        pool.shutdown(cancel_futures=True)  # or Ctrl-C would wait for every game


def on_board(board: Machine, effort: Effort) -> list[Row]:
    runner = Runner(board)
    table, _ = _timing_rows(runner, PANELS, effort)
    say("the heap")
    usual, *others = (
        runner.run(f"the heap with the {panel} panel", "heap", panel) for panel in PANELS
    )
    if usual:
        table += rows.heap_rows([*usual, *chain(*others)])
    return [*table, *runner.unfit.values()]


def _slow_bus_rows(effort: Effort) -> list[Row]:
    return rows.slow_bus_rows(
        {panel: worst_latency_ms(panel, effort.latency_step_ms) for panel in SLOW_BUS_PANELS},
        {panel: worst_bus_us(panel, effort.passes * _PASS_MS) for panel in SLOW_BUS_PANELS},
    )


def _timing_rows(
    runner: Runner, panels: tuple[str, ...], effort: Effort
) -> tuple[list[Row], list[rows.Result]]:
    timing = Timing(runner, panels, effort)
    stretches = timing.search()
    timing.measure()
    return timing.table(), stretches


def _32_bit_rows(wasm: Machine | str, effort: Effort) -> list[Row]:
    if isinstance(wasm, str):
        return [
            rows.unmeasured(rows.ALLOCATED.format(bits=32), wasm, rows.NO_BYTES),
            rows.unmeasured(rows.LIVE_HEAP.format(bits=32), wasm, rows.HEAP_TARGET),
        ]
    panels = PANELS + SLOW_BUS_PANELS
    stretches = [found for panel in panels for found in wasm.run("passes", panel, effort.passes, 0)]
    tours = {panel: wasm.run("heap", panel)[0] for panel in panels}
    return [
        rows.allocation_row(32, stretches),
        *rows.heap_rows(list(tours.values())),
        *(rows.heap_against_row(tours[panel], tours["ws2812"]) for panel in SLOW_BUS_PANELS),
    ]
