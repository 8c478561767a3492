"""Which jobs make up the benchmark, and how long each runs."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

from tools.bench import rows
from tools.bench.jobs import Machine, OutOfMemoryError
from tools.bench.rows import Ratio, Row
from tools.bench.simulated import worst_bus_us, worst_latency_ms
from tools.formats import deck_file

PANELS = ("serial", "scanned", "ws2812")
# Every other kind is measured by its time on the bus too. An SSD1309 has the SSD1306's driver.
SLOW_BUS_PANELS = tuple(kind for kind in deck_file.PANELS if kind not in (*PANELS, "ssd1309"))
# In a pass, an SH1106 runs an SSD1306's code.
_IN_PLAY = tuple(kind for kind in PANELS + SLOW_BUS_PANELS if kind != "sh1106")
_PUSHED = ("serial", "ws2812", *SLOW_BUS_PANELS)
_FIELDS = {  # width, height and length
    "length 500 against 3": (32, 16, 500),
    "ten times the cells": (80, 64, 3),
    "ten times the cells, length 5,000": (80, 64, 5000),
}
# In bytes, as the firmware starts. Both were read in an emulator.
_FREE_HEAP = {"WROOM": 146_880, "with Wi-Fi": 130_576}


@dataclass(frozen=True)
class Effort:
    passes: int  # in each stretch of play
    repeats: int  # of each stretch, in the search for the slowest pass
    runs: int  # of each short job, in a fresh interpreter
    rounds: int  # pairs of times in each run


FULL = Effort(passes=2000, repeats=3, runs=25, rounds=15)
QUICK = Effort(passes=500, repeats=3, runs=8, rounds=7)
ON_BOARD = Effort(passes=1000, repeats=1, runs=2, rounds=3)
QUICK_ON_BOARD = Effort(passes=200, repeats=1, runs=1, rounds=3)


def on_pc(unix: Machine, wasm: Machine | str, effort: Effort) -> list[Row]:
    """In place of the 32-bit build, `wasm` may be the reason why there is none."""
    with ThreadPoolExecutor(1) as pool:  # these rows are not timed, so they can run beside the rest
        on_32_bits = pool.submit(_32_bit_rows, wasm, effort)
        table = _timed_rows(unix, _IN_PLAY, effort)
        _say("the boot, memory, the stick and the buses")
        table += boot_rows(unix)
        table.append(_allocation_row(64, unix, effort))
        latency = {panel: worst_latency_ms(panel) for panel in _PUSHED}
        bus = {panel: worst_bus_us(panel, effort.passes) for panel in SLOW_BUS_PANELS}
        table += on_32_bits.result()
    table += rows.latency_rows(latency)
    table += rows.bus_rows(bus)
    return table


def on_board(board: Machine, effort: Effort) -> list[Row]:
    table = _timed_rows(board, PANELS, effort)
    for panel in PANELS:
        with _measuring(f"the heap, {panel}", table):
            table.append(rows.heap_row(panel, board.run("startup.heap", panel)))
    return table


def boot_rows(unix: Machine) -> list[Row]:
    counts = {chip: unix.run("startup.boot", free) for chip, free in _FREE_HEAP.items()}
    return rows.boot_rows(counts)


def own_game_row(wasm: Machine) -> Row:
    note = wasm.run("own_game.note")["note"]
    panels = PANELS + SLOW_BUS_PANELS
    return rows.own_game_row({one: wasm.run("own_game.heap", one, note)["live"] for one in panels})


def ratios(machine: Machine, runs: int, job: str, *arguments: object) -> dict[str, Ratio]:
    """A timed job's ratios, from the pairs of all its runs."""
    pooled: dict[str, list[list[float]]] = defaultdict(list)
    for _ in range(runs):
        for name, pairs in machine.run(job, *arguments).items():
            pooled[name] += pairs
    return {name: rows.paired(pairs) for name, pairs in pooled.items()}


def _timed_rows(machine: Machine, panels: Sequence[str], effort: Effort) -> list[Row]:
    table: list[Row] = []
    with _measuring("moves", table):
        table += rows.move_rows(ratios(machine, effort.runs, "moves.drawn", effort.rounds))
    for case, field in _FIELDS.items():
        with _measuring(case, table):
            found = ratios(machine, effort.runs, "moves.scaling", effort.rounds, *field)
            table.append(rows.flat_row(f"A step, and food, {case}", found["move"], found["food"]))
    for panel in panels:
        with _measuring(f"the worst pass, {panel}", table):
            arguments = (panel, effort.passes, effort.repeats, effort.rounds)
            found = ratios(machine, 1, "passes.worst", *arguments)
            table.append(rows.pass_row(panel, found))
    return table


def _32_bit_rows(wasm: Machine | str, effort: Effort) -> list[Row]:
    if isinstance(wasm, str):
        figures = (rows.ALLOCATED.format(bits=32), "Live heap")
        return [rows.unmeasured(figure, wasm) for figure in figures]
    table = [_allocation_row(32, wasm, effort)]
    heaps = {panel: wasm.run("startup.heap", panel) for panel in PANELS + SLOW_BUS_PANELS}
    table += [rows.heap_row(panel, heap) for panel, heap in heaps.items()]
    return [*table, rows.snake_heap_row(heaps), own_game_row(wasm)]


def _allocation_row(bits: int, machine: Machine, effort: Effort) -> Row:
    note = machine.run("own_game.note")["note"]
    found = []
    for panel in _IN_PLAY:
        found.append(machine.run("passes.allocation", panel, effort.passes // 2))
        found.append(machine.run("own_game.allocation", panel, note, effort.passes // 2))
    return rows.allocation_row(bits, found)


@contextmanager
def _measuring(subject: str, table: list[Row]) -> Iterator[None]:
    """A job that does not fit a board's heap gets a row that says so."""
    _say(subject)
    try:
        yield
    except OutOfMemoryError:
        table.append(rows.unmeasured(subject.capitalize(), "the board ran out of memory"))


def _say(subject: str) -> None:
    print(f"Measuring {subject}...", file=sys.stderr, flush=True)
