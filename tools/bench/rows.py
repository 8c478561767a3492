"""Turns measurements into the table's rows. The targets are here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import prod
from statistics import median_low
from typing import Any

Result = dict[str, Any]

ALLOCATED = "Allocated in play, any mode or an own game, {bits}-bit"
_CHEAPER = 30
_FLAT = 1.2
_BOOT_READS = 869  # as in release 1.2.0
_BOOT_COLLECTIONS = 40
_OWN_GAME_KB = 35
_SNAKE_KB = 119  # in the heaviest game on any panel
_WORST_SHARE = 0.5
_LATENCY_MS = 15
_BUS_IN_PLAY_MS = 2
_BUS_EVER_MS = 25
_UNMEASURED = "not measured: "
_KEEP_ONE_IN = 5
_FEWEST = 11  # a median of fewer is too rough
_INTERRUPTED = 3  # times the least: more than a busy processor alone makes it


@dataclass(frozen=True)
class Row:
    figure: str
    measured: str
    target: str = ""
    holds: bool | None = None  # None without a target, or without a measurement


@dataclass(frozen=True)
class Ratio:
    value: float  # of our time to the other's
    us: float
    other_us: float


def paired(pairs: Iterable[Sequence[float]]) -> Ratio:
    """The median ratio of the least disturbed pairs. Each pair is our time, then the other's."""
    pairs = sorted(pairs, key=prod)  # the quickest first. A product favours neither side.
    our_limit = _INTERRUPTED * min(ours for ours, _ in pairs)
    other_limit = _INTERRUPTED * min(other for _, other in pairs)
    whole = [(ours, other) for ours, other in pairs if ours <= our_limit and other <= other_limit]
    count = max(_FEWEST, len(pairs) // _KEEP_ONE_IN)
    kept = (whole or pairs)[:count]
    return Ratio(
        median_low(ours / other for ours, other in kept),
        median_low(ours for ours, _ in kept),
        median_low(other for _, other in kept),
    )


def unmeasured(figure: str, reason: str) -> Row:
    return Row(figure, _UNMEASURED + reason)


def shortfalls(rows: list[Row]) -> list[str]:
    """A line for each row that misses its target, or was not measured."""
    lines = []
    for row in rows:
        if row.holds is False:
            lines.append(f"{row.figure}: {row.measured}, where the target is {row.target}")
        elif row.measured.startswith(_UNMEASURED):
            lines.append(f"{row.figure}: {row.measured}")
    return lines


def table(rows: list[Row]) -> str:
    """Markdown, with the columns lined up for a terminal."""
    verdicts = {True: "yes", False: "NO", None: ""}
    lines = [("Figure", "Measured", "Target", "Holds")]
    lines += [(row.figure, row.measured, row.target, verdicts[row.holds]) for row in rows]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    padded = [list(map(str.ljust, line, widths)) for line in lines]
    padded.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in padded)


def move_rows(ratios: dict[str, Ratio]) -> list[Row]:
    move, idle = ratios["move"], ratios["idle"]
    times = 1 / move.value
    measured = f"{times:.1f} times cheaper ({move.us:.2f} us against {move.other_us:.0f} us)"
    target = f"{_CHEAPER} times cheaper"
    return [
        Row("One move, drawn and sent, length 3", measured, target, times >= _CHEAPER),
        flat_row("A move, drawn and sent, length 500 against 3", ratios["growth"]),
        Row("A pass with no move due", f"1/{1 / idle.value:.1f} of the frame ({idle.us:.2f} us)"),
    ]


def flat_row(figure: str, *ratios: Ratio) -> Row:
    measured = " and ".join(f"{ratio.value:.2f}" for ratio in ratios) + " times"
    holds = all(ratio.value <= _FLAT for ratio in ratios)
    return Row(figure, measured, f"at most {_FLAT} times", holds)


def pass_row(panel: str, ratios: dict[str, Ratio]) -> Row:
    where, share = max(ratios.items(), key=lambda item: item[1].value)
    measured = f"{share.value:.2f} of the frame ({share.us:.0f} us: {where})"
    holds = share.value <= _WORST_SHARE
    return Row(f"The worst pass in play, {panel}", measured, f"at most {_WORST_SHARE}", holds)


def boot_rows(by_chip: dict[str, Result]) -> list[Row]:
    return [
        _count_row("Flash reads in a boot", "reads", by_chip, _BOOT_READS),
        _count_row("Collections in a boot", "collections", by_chip, _BOOT_COLLECTIONS),
    ]


def _count_row(figure: str, key: str, by_chip: dict[str, Result], most: int) -> Row:
    measured = ", ".join(f"{chip} {counts[key]}" for chip, counts in by_chip.items())
    holds = all(counts[key] <= most for counts in by_chip.values())
    return Row(figure, measured, f"at most {most}", holds)


def allocation_row(bits: int, by_panel: Iterable[Result]) -> Row:
    sizes = []
    for stretches in by_panel:
        sizes += [(stretch["allocated"], name) for name, stretch in stretches.items()]
    size, name = max(sizes)
    measured = f"{size} bytes ({name})" if size else "0 bytes"
    return Row(ALLOCATED.format(bits=bits), measured, "0 bytes", not size)


def heap_row(panel: str, heap: Result) -> Row:
    title = f"{heap['title'] / 1024:.1f} KB"
    game = f"{heap['game'] / 1024:.1f} KB"
    return Row(f"Live heap, {panel}", f"{title} on the title, {game} in {heap['mode']}")


def snake_heap_row(by_panel: Mapping[str, Result]) -> Row:
    panel = max(by_panel, key=lambda panel: by_panel[panel]["game"])
    return _kb_row("Live heap, Snake at its heaviest", {panel: by_panel[panel]["game"]}, _SNAKE_KB)


def own_game_row(by_panel: Mapping[str, int]) -> Row:
    return _kb_row("Live heap, an empty game from the list", by_panel, _OWN_GAME_KB)


def _kb_row(figure: str, by_panel: Mapping[str, int], most: int) -> Row:
    measured = ", ".join(f"{panel} {size / 1024:.1f} KB" for panel, size in by_panel.items())
    return Row(figure, measured, f"at most {most} KB", max(by_panel.values()) <= most * 1024)


def latency_rows(by_panel: dict[str, int]) -> list[Row]:
    """A WS2812 panel has no target: sending it one frame takes longer than that."""
    figure = "From a push to the turn being queued"
    others = {panel: ms for panel, ms in by_panel.items() if panel != "ws2812"}
    ws2812 = Row(f"{figure}, ws2812", f"{by_panel['ws2812']} ms")
    return [_ms_row(figure, others, _LATENCY_MS), ws2812]


def bus_rows(by_panel: dict[str, tuple[int, int]]) -> list[Row]:
    """Each panel has the worst us in a pass of play, and the worst of all."""
    in_play = {panel: us / 1000 for panel, (us, _) in by_panel.items()}
    ever = {panel: us / 1000 for panel, (_, us) in by_panel.items()}
    return [
        _ms_row("The bus is held in a pass of play", in_play, _BUS_IN_PLAY_MS),
        _ms_row("The bus is held by anything else", ever, _BUS_EVER_MS),
    ]


def _ms_row(figure: str, by_panel: Mapping[str, float], most: int) -> Row:
    measured = ", ".join(f"{panel} {ms:.3g} ms" for panel, ms in by_panel.items())
    return Row(figure, measured, f"at most {most} ms", max(by_panel.values()) <= most)
