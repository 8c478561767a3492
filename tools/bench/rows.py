"""Turns measurements into the table's rows. The targets are here."""

from dataclasses import dataclass
from statistics import mean
from typing import Any

from tools.bench.ratios import Ratio

Result = dict[str, Any]

ALLOCATED = "Allocated in play, any mode, {bits}-bit"
NO_BYTES = "0 bytes"
LIVE_HEAP = "Live heap after every mode and screen, {bits}-bit"
HEAP_KB = {"toured": 76, "game": 90}  # with the default panel
HEAP_TARGET = f"at most {HEAP_KB['toured']} KB"
# For each event, the most of each count.
LOADS = {
    "boot": ("From power-on to the title", {"collections": 60}),
    "setting": (
        "Changing a setting other than the skin",
        {"collections": 0, "imports": 0, "reads": 0},
    ),
    "levels": ("Starting Levels", {"listings": 1, "collections": 10}),
}
_CHEAPER = {3: 30, 500: 70}
_FLAT = 1.2
_IDLE_SHARE = 40
_WORST_SHARE = 0.5
_LATENCY_MS = 15
_BUS_IN_PLAY_MS = 2
_BUS_EVER_MS = 25
_MEAN_MOVES = 35_000
_UNMEASURED = "not measured: "


@dataclass(frozen=True)
class Row:
    figure: str
    measured: str
    target: str = ""
    holds: bool | None = None  # None without a target, or without a measurement


@dataclass(frozen=True)
class Slowest:
    """A panel's slowest pass, against the baseline's frame."""

    share: Ratio
    where: str


def unmeasured(figure: str, reason: str, target: str = "") -> Row:
    return Row(figure, _UNMEASURED + reason, target)


def shortfalls(rows: list[Row]) -> list[str]:
    """A line for each row that misses its target, or was not measured."""
    lines, above = [], ""
    for row in rows:
        continues = row.figure.startswith("...")
        above = above if continues else row.figure
        figure = f"{above} {row.figure}" if continues else row.figure
        if row.holds is False:
            lines.append(f"{figure}: {row.measured}, where the target is {row.target}")
        elif row.measured.startswith(_UNMEASURED):
            lines.append(f"{figure}: {row.measured}")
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


def move_rows(batches: dict[str, Ratio]) -> list[Row]:
    rows = []
    for length, target in _CHEAPER.items():
        move = batches[f"move {length}"]
        times = f"{move.us:.2f} us against {move.other_us:.0f} us"
        rows.append(
            Row(
                f"One move, drawn and sent, length {length}",
                f"{1 / move.value:.1f} times cheaper ({times})",
                f"{target} times cheaper",
                1 / move.value >= target,
            )
        )
    return rows


def long_snake_row(drawn: Ratio, rules: dict[str, float]) -> Row:
    move = max(rules["move"], drawn.value)
    return _flat_row("A move, and placing food, length 500 against 3", move, rules["food"])


def large_field_row(rules: dict[str, float]) -> Row:
    return _flat_row("The same on ten times the cells", rules["move"], rules["food"])


def _flat_row(figure: str, move: float, food: float) -> Row:
    measured = f"{move:.2f} and {food:.2f} times"
    return Row(figure, measured, f"at most {_FLAT} times", max(move, food) <= _FLAT)


def idle_row(idle: Ratio) -> Row:
    return Row(
        "A pass with no move due",
        f"1/{1 / idle.value:.1f} of the baseline's frame ({idle.us:.2f} us)",
        f"at most 1/{_IDLE_SHARE}",
        1 / idle.value >= _IDLE_SHARE,
    )


def pass_rows(play: dict[str, Slowest]) -> list[Row]:
    """`play` is by panel. Each is held to the target, the slowest first."""
    slowest_first = sorted(play.values(), key=lambda slowest: -slowest.share.value)
    return [
        Row(
            "... on another panel" if place else "The worst pass in play",
            f"{one.share.value:.2f} of the frame ({one.share.us:.0f} us: {one.where})",
            f"at most {_WORST_SHARE}",
            one.share.value <= _WORST_SHARE,
        )
        for place, one in enumerate(slowest_first)
    ]


def menu_row(menus: dict[str, Slowest], play: dict[str, Slowest]) -> Row:
    """Each panel's title and menus are set against play on the same panel."""
    share, panel = max((menus[name].share.value / play[name].share.value, name) for name in menus)
    where = f"{menus[panel].share.us:.0f} us: {menus[panel].where}"
    measured = f"{share:.2f} of the worst in play ({where})"
    return Row("The worst pass on the title and in menus", measured, "at most 1", share <= 1)


def load_rows(counts: Result) -> list[Row]:
    return [
        Row(
            figure,
            ", ".join(f"{name} {counts[event][name]}" for name in limits),
            "at most " + ", ".join(map(str, limits.values())),
            all(counts[event][name] <= most for name, most in limits.items()),
        )
        for event, (figure, limits) in LOADS.items()
    ]


def allocation_row(bits: int, stretches: list[Result]) -> Row:
    worst = max(stretches, key=lambda stretch: stretch["allocated"])
    where = f" ({worst['panel']}, {worst['name']})" if worst["allocated"] else ""
    measured = f"{worst['allocated']} bytes{where}"
    return Row(ALLOCATED.format(bits=bits), measured, NO_BYTES, not worst["allocated"])


def heap_rows(tours: list[Result]) -> list[Row]:
    """The first tour is the default panel's."""
    usual, heaviest = tours[0], max(tours, key=lambda tour: tour["game"])
    return [
        Row(
            LIVE_HEAP.format(bits=usual["bits"]),
            _kb(usual["toured"]),
            HEAP_TARGET,
            usual["toured"] <= HEAP_KB["toured"] * 1024,
        ),
        Row(
            "... in the heaviest game",
            f"{_kb(usual['game'])} ({usual['mode']})",
            f"at most {HEAP_KB['game']} KB",
            usual["game"] <= HEAP_KB["game"] * 1024,
        ),
        Row(
            "... on the heaviest panel",
            f"{_kb(heaviest['toured'])}, in a game {_kb(heaviest['game'])} ({heaviest['panel']})",
        ),
    ]


def heap_against_row(tour: Result, ws2812: Result) -> Row:
    return Row(
        f"... on the {tour['panel']} panel",
        f"{_kb(tour['toured'])}, in a game {_kb(tour['game'])}",
        f"at most WS2812's {_kb(ws2812['toured'])} and {_kb(ws2812['game'])}",
        tour["toured"] <= ws2812["toured"] and tour["game"] <= ws2812["game"],
    )


def slow_bus_rows(latency_ms: dict[str, int], bus_us: dict[str, tuple[int, int]]) -> list[Row]:
    """Both are by panel. `bus_us` has the worst in a pass of play, and the worst of all."""

    def row(figure: str, by_panel: dict[str, float], most: int) -> Row:
        measured = ", ".join(f"{panel} {ms:.3g} ms" for panel, ms in by_panel.items())
        return Row(figure, measured, f"at most {most} ms", max(by_panel.values()) <= most)

    in_play, ever = ({panel: us[at] / 1000 for panel, us in bus_us.items()} for at in (0, 1))
    return [
        row("... with a slow bus's time counted", dict(latency_ms), _LATENCY_MS),
        row("The bus is held in a pass of play, move included", in_play, _BUS_IN_PLAY_MS),
        row("... and by anything else", ever, _BUS_EVER_MS),
    ]


def latency_rows(serial_ms: int, ws2812_ms: int) -> list[Row]:
    return [
        Row(
            "From a push to the turn being queued",
            f"{serial_ms} ms",
            f"at most {_LATENCY_MS} ms",
            serial_ms <= _LATENCY_MS,
        ),
        Row("... on a WS2812 panel", f"{ws2812_ms} ms"),
    ]


def autopilot_row(games: list[Result]) -> Row:
    losses = sum(not game["won"] for game in games)
    moves = mean(game["moves"] for game in games)
    return Row(
        f"Autopilot: losses and mean moves in {len(games)} games",
        f"{losses}, and {moves:,.0f}",
        f"0, and at most {_MEAN_MOVES:,}",
        not losses and moves <= _MEAN_MOVES,
    )


def _kb(size: int) -> str:
    return f"{size / 1024:.1f} KB"
