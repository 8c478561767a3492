"""What the arena prints: a table for people, or JSON for programs."""

import json
import shlex
import subprocess
import sys

from tools.bots.arena import Played
from tools.bots.referee import Pairing
from tools.bots.standings import Row, rank, worst_game


def as_text(names: list[str], games: list[Played]) -> str:
    first, last = games[0].pairing, games[-1].pairing
    seeds = f"seeds {first.seed} to {last.seed}" if last.seed > first.seed else f"seed {first.seed}"
    return "\n".join(
        [
            f"{first.mode}, {seeds}",
            *_table(rank(names, games)),
            *_faults(games),
            "",
            f"To watch any game, give `sim` its seed and bots. The worst for {names[0]} was:",
            f"  {watch_command(worst_game(0, games).pairing)}",
        ]
    )


def as_json(names: list[str], games: list[Played]) -> str:
    mode = games[0].pairing.mode
    described = [_describe(game) for game in games]
    return json.dumps({"mode": mode, "table": rank(names, games), "games": described}, indent=2)


def watch_command(pairing: Pairing) -> str:
    words = ["matrixdeck-snake", "sim", "--mode", pairing.mode, "--seed", str(pairing.seed)]
    for name in pairing.names:
        words += ["--bot", name]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _table(rows: list[Row]) -> list[str]:
    columns = []
    for key in rows[0]:
        cells = [key.replace("_", " "), *(str(row[key]) for row in rows)]
        align = str.ljust if key == "bot" else str.rjust
        columns.append([align(cell, max(map(len, cells))) for cell in cells])
    return ["  ".join(line) for line in zip(*columns, strict=True)]


def _faults(games: list[Played]) -> list[str]:
    """Each faulty line once, with the first game that it lost."""
    by_place: dict[tuple[str, int | None], list[Played]] = {}
    for game in games:
        if fault := game.result.fault:
            by_place.setdefault((fault.file, fault.line), []).append(game)
    lines = []
    for first, *more in by_place.values():
        count = f"{len(more) + 1} games were lost there. The first" if more else "The game it lost"
        lines += ["", str(first.result.fault), f"  {count}: {watch_command(first.pairing)}"]
    return lines


def _describe(game: Played) -> dict[str, object]:
    result, fault = game.result, game.result.fault
    return {
        "seed": game.pairing.seed,
        "bots": game.pairing.names,
        "ending": result.ending,
        "score": result.score,
        "moves": result.moves,
        "winner": result.winner,
        "fault": fault and {key: vars(fault)[key] for key in ("seat", "file", "line", "error")},
        "watch": watch_command(game.pairing),
    }
